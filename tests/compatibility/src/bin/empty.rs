bdd::main!(".");
