//! Keeps what has been loaded for the next load, for as long as it is used and stays the same.

use std::sync::Arc;

pub struct Cache<Key, T> {
    used: Vec<(Key, Arc<T>)>,
    earlier: Vec<(Key, Arc<T>)>,
}

impl<Key, T> Default for Cache<Key, T> {
    fn default() -> Self {
        Self { used: Vec::new(), earlier: Vec::new() }
    }
}

impl<Key: PartialEq, T> Cache<Key, T> {
    pub fn get(&mut self, key: Key, load: impl FnOnce() -> Result<T, String>) -> Result<Arc<T>, String> {
        let find =
            |among: &[(Key, Arc<T>)]| among.iter().find(|(known, _)| *known == key).map(|(_, known)| known.clone());
        if let Some(known) = find(&self.used) {
            return Ok(known);
        }
        let loaded = find(&self.earlier).map_or_else(|| load().map(Arc::new), Ok)?;
        self.used.push((key, loaded.clone()));
        Ok(loaded)
    }

    pub fn in_use(&self) -> impl Iterator<Item = &T> {
        self.used.iter().map(|(_, loaded)| &**loaded)
    }

    /// Call it after each load.
    pub fn forget_unused(&mut self) {
        self.earlier = std::mem::take(&mut self.used);
    }
}
