use std::collections::HashMap;
use std::path::PathBuf;
use std::{fs, io};

use crate::OrderId;

/// Keeps a text for each order.
pub trait Store {
    /// The text that was last saved for this order, if any was.
    fn load(&self, id: OrderId) -> io::Result<Option<String>>;

    /// Replaces the order's text.
    fn save(&mut self, id: OrderId, text: &str) -> io::Result<()>;
}

/// Keeps orders until it is dropped.
#[derive(Debug, Default)]
pub struct MemoryStore(HashMap<OrderId, String>);

impl Store for MemoryStore {
    fn load(&self, id: OrderId) -> io::Result<Option<String>> {
        Ok(self.0.get(&id).cloned())
    }

    fn save(&mut self, id: OrderId, text: &str) -> io::Result<()> {
        self.0.insert(id, text.to_owned());
        Ok(())
    }
}

/// Keeps each order as a file in this folder, which must exist.
#[derive(Debug)]
pub struct FolderStore(pub PathBuf);

impl FolderStore {
    fn file(&self, id: OrderId) -> PathBuf {
        self.0.join(format!("{id}.order"))
    }
}

impl Store for FolderStore {
    fn load(&self, id: OrderId) -> io::Result<Option<String>> {
        match fs::read_to_string(self.file(id)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            result => result.map(Some),
        }
    }

    fn save(&mut self, id: OrderId, text: &str) -> io::Result<()> {
        fs::write(self.file(id), text)
    }
}
