//! A server on the loopback address that answers a text in capitals, and its client.

use std::env;
use std::error::Error;
use std::io::{self, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};

fn main() -> Result<(), Box<dyn Error>> {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [verb, port] if verb == "serve" => Ok(serve(port.parse()?)?),
        [verb, port, text] if verb == "ask" => Ok(ask(port.parse()?, text)?),
        _ => Err("usage: shout serve PORT, or shout ask PORT TEXT".into()),
    }
}

fn serve(port: u16) -> io::Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    println!("listening on port {port}");
    loop {
        let (mut client, _) = listener.accept()?;
        let text = io::read_to_string(&client)?;
        println!("heard {text}");
        client.write_all(text.to_uppercase().as_bytes())?;
    }
}

fn ask(port: u16, text: &str) -> io::Result<()> {
    let mut server = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    server.write_all(text.as_bytes())?;
    server.shutdown(Shutdown::Write)?;
    println!("{}", io::read_to_string(server)?);
    Ok(())
}
