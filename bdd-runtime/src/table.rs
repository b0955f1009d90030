//! A table as a step's argument.

use std::fmt;

/// Rows of text cells, all of one width.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table(Vec<Vec<String>>);

impl Table {
    /// Makes a table from its rows.
    ///
    /// # Panics
    /// If the rows differ in width.
    #[track_caller]
    pub fn new<R: IntoIterator<Item: ToString>>(rows: impl IntoIterator<Item = R>) -> Self {
        let rows: Vec<Vec<_>> =
            rows.into_iter().map(|row| row.into_iter().map(|cell| cell.to_string()).collect()).collect();
        if let Some(odd) = rows.iter().position(|row| row.len() != rows[0].len()) {
            panic!("row {} of the table has {} cells, but the first has {}", odd + 1, rows[odd].len(), rows[0].len());
        }
        Self(rows)
    }

    /// Every row, the first included.
    pub fn cells(&self) -> &[Vec<String>] {
        &self.0
    }
}

impl fmt::Display for Table {
    /// As Gherkin writes it, with the columns aligned.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let escape = |cell: &String| cell.replace('\\', "\\\\").replace('|', "\\|").replace('\n', "\\n");
        let rows: Vec<Vec<_>> = self.0.iter().map(|row| row.iter().map(escape).collect()).collect();
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(80);
        let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
        for (index, row) in rows.iter().enumerate() {
            f.write_str(if index == 0 { "|" } else { "\n|" })?;
            for (cell, width) in row.iter().zip(&widths) {
                write!(f, " {cell:width$} |")?;
            }
        }
        Ok(())
    }
}
