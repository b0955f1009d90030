use std::{fs, path::PathBuf};

use bdd::{Error, Scenario, ScenarioSource};

/// Makes a scenario of each row of this CSV file, below its header `balance,amount,left`.
pub struct Withdrawals(pub PathBuf);

impl ScenarioSource for Withdrawals {
    fn scenarios(&self) -> Result<Vec<Scenario>, Error> {
        let text = fs::read_to_string(&self.0)
            .map_err(|error| format!("{}: {error}", self.0.display()))?;
        text.lines()
            .filter(|row| !row.trim().is_empty())
            .skip(1)
            .map(scenario)
            .collect()
    }
}

fn scenario(row: &str) -> Result<Scenario, Error> {
    let cells: Result<Vec<i64>, _> = row.split(',').map(|cell| cell.trim().parse()).collect();
    let Ok(&[balance, amount, left]) = cells.as_deref() else {
        return Err(format!("the row `{row}` is not three numbers").into());
    };
    Ok(
        Scenario::builder(format!("Withdrawing {amount} of {balance}"))
            .given(
                format!("an account holding {balance}"),
                move |account: &mut i64| *account = balance,
            )
            .when(
                format!("{amount} is withdrawn"),
                move |account: &mut i64| *account -= amount,
            )
            .then(format!("{left} is left"), move |account: &i64| {
                assert_eq!(*account, left)
            })
            .build(),
    )
}
