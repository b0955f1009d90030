//! Free ports that no other scenario gets.

use std::io;
use std::net::{Ipv4Addr, TcpListener, UdpSocket};

/// Claims are the UDP ports from this number up to its double, where no system picks free ports by default.
const CLAIMS: u16 = 1 << 14;
const TRIES: usize = 100;

/// A TCP port of the loopback address. It is left unbound for the program under test, so the system could offer it
/// again. A socket on another port, which follows from its number, claims it. Unlike a list, that also holds among
/// the processes of a nextest run, and unlike a lock file it leaves nothing behind.
pub(super) struct Port {
    pub(super) number: u16,
    _claim: UdpSocket,
}

impl Port {
    /// Call it while no program starts, since a starting program would hold the port for a moment.
    pub(super) fn reserve() -> io::Result<Self> {
        let offer = || TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr();
        for _ in 1..TRIES {
            if let Ok(port) = Self::claim(offer()?.port()) {
                return Ok(port);
            }
        }
        Self::claim(offer()?.port())
    }

    fn claim(number: u16) -> io::Result<Self> {
        let _claim = UdpSocket::bind((Ipv4Addr::LOCALHOST, CLAIMS + number % CLAIMS))?;
        Ok(Self { number, _claim })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_port_is_claimed_only_once() {
        let port = Port::reserve().unwrap();
        assert!(Port::claim(port.number).is_err());
    }
}
