/// A bundle of banknotes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    pub fifties: u16,
    pub twenties: u16,
}

impl Notes {
    /// What the bundle is worth.
    pub fn value(self) -> u32 {
        50 * u32::from(self.fifties) + 20 * u32::from(self.twenties)
    }

    /// The fewest of these notes that add up to exactly `amount`.
    pub fn pick(self, amount: u32) -> Option<Self> {
        // Taking every fifty that fits would fail to make 60, so each count is tried.
        (0..=self.fifties).rev().find_map(|fifties| {
            let rest = amount.checked_sub(50 * u32::from(fifties))?;
            let picked = Self {
                fifties,
                twenties: self.twenties.min((rest / 20).try_into().ok()?),
            };
            (picked.value() == amount).then_some(picked)
        })
    }
}
