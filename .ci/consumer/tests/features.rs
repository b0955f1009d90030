mod steps;

bdd::main!("docs");
