//! One collection, as a B+ tree whose nodes are copied when a shared one is written.
//!
//! A node holds the start of each key, so a search seldom leaves it. Nodes are never merged: one goes when it is empty.

use super::Packed;
use std::sync::Arc;

const WIDTH: usize = 32;
/// No text starts this way, so it sorts last.
const NO_HEAD: u128 = u128::MAX;

/// A key's first 16 bytes, as a number that sorts as they do.
fn head(key: &[u8]) -> u128 {
    let (mut head, length) = ([0; 16], key.len().min(16));
    head[..length].copy_from_slice(&key[..length]);
    u128::from_be_bytes(head)
}

#[derive(Clone)]
struct Slot {
    /// In a branch it is a bare key, which parts what is below from what is below the slot before.
    record: Packed,
    below: Option<Arc<Node>>,
}

#[derive(Clone)]
struct Node {
    is_branch: bool,
    length: usize,
    heads: [u128; WIDTH],
    slots: [Option<Slot>; WIDTH],
}

impl Node {
    fn new(is_branch: bool) -> Self {
        Self { is_branch, length: 0, heads: [NO_HEAD; WIDTH], slots: Default::default() }
    }

    /// As a binary search answers. A branch's first slot takes every key below the second's, so its own is passed over.
    fn search(&self, key: &[u8]) -> Result<usize, usize> {
        let (head, skipped) = (head(key), usize::from(self.is_branch));
        // Counting, unlike halving, lets the processor fetch all of the heads at once.
        let first = skipped + self.heads[skipped..].iter().filter(|other| **other < head).count();
        let alike = &self.slots[first..][..self.heads[first..].iter().take_while(|other| **other == head).count()];
        let found = alike.binary_search_by_key(&Some(key), |slot| slot.as_ref().map(|slot| slot.record.key()));
        found.map(|index| first + index).map_err(|index| first + index)
    }

    /// In a branch: the slot that this key would be below.
    fn way_to(&self, key: &[u8]) -> usize {
        self.search(key).unwrap_or_else(|after| after - 1)
    }

    fn slot(&self, index: usize) -> Option<&Slot> {
        self.slots.get(index)?.as_ref()
    }

    fn below(&self, index: usize) -> &Self {
        self.slot(index).and_then(|slot| slot.below.as_deref()).expect("a branch has a node below each slot")
    }

    fn below_mut(&mut self, index: usize) -> &mut Self {
        let below = self.slots[index].as_mut().and_then(|slot| slot.below.as_mut());
        Arc::make_mut(below.expect("a branch has a node below each slot"))
    }

    fn into_slot(self) -> Slot {
        Slot { record: Packed::bare(self.slot(0).map_or(&[], |slot| slot.record.key())), below: Some(Arc::new(self)) }
    }

    /// A full node splits, and returns its upper part.
    fn put(&mut self, index: usize, slot: Slot) -> Option<Self> {
        if self.length < WIDTH {
            (self.heads[self.length], self.slots[self.length]) = (head(slot.record.key()), Some(slot));
            self.heads[index..=self.length].rotate_right(1);
            self.slots[index..=self.length].rotate_right(1);
            self.length += 1;
            return None;
        }
        // Records are loaded in order, which would leave every node half empty.
        let (kept, mut upper) = (if index == WIDTH { WIDTH * 7 / 8 } else { WIDTH / 2 }, Self::new(self.is_branch));
        self.heads[kept..].swap_with_slice(&mut upper.heads[..WIDTH - kept]);
        self.slots[kept..].swap_with_slice(&mut upper.slots[..WIDTH - kept]);
        (self.length, upper.length) = (kept, WIDTH - kept);
        _ = if index <= kept { self.put(index, slot) } else { upper.put(index - kept, slot) };
        Some(upper)
    }

    fn take(&mut self, index: usize) -> Option<Slot> {
        self.heads[index..self.length].rotate_left(1);
        self.slots[index..self.length].rotate_left(1);
        self.length -= 1;
        self.heads[self.length] = NO_HEAD;
        self.slots[self.length].take()
    }

    /// The record that it replaces, and this node's upper part if it split.
    fn insert(&mut self, record: Packed) -> (Option<Packed>, Option<Self>) {
        if self.is_branch {
            let index = self.way_to(record.key());
            let (old, upper) = self.below_mut(index).insert(record);
            return (old, upper.and_then(|upper| self.put(index + 1, upper.into_slot())));
        }
        match self.search(record.key()) {
            Ok(index) => (self.slots[index].replace(Slot { record, below: None }).map(|old| old.record), None),
            Err(index) => (None, self.put(index, Slot { record, below: None })),
        }
    }

    fn remove(&mut self, key: &[u8]) -> Option<Packed> {
        if !self.is_branch {
            return self.take(self.search(key).ok()?).map(|old| old.record);
        }
        let index = self.way_to(key);
        let old = self.below_mut(index).remove(key);
        if self.below(index).length == 0 {
            self.take(index);
        }
        old
    }
}

#[derive(Clone)]
pub struct Tree(Arc<Node>);

impl Default for Tree {
    fn default() -> Self {
        Self(Arc::new(Node::new(false)))
    }
}

impl Tree {
    pub fn is_empty(&self) -> bool {
        self.0.length == 0
    }

    pub fn get(&self, key: &[u8]) -> Option<&Packed> {
        let mut node = &*self.0;
        while node.is_branch {
            node = node.below(node.way_to(key));
        }
        node.slot(node.search(key).ok()?).map(|slot| &slot.record)
    }

    pub fn insert(&mut self, record: Packed) -> Option<Packed> {
        let root = Arc::make_mut(&mut self.0);
        let (old, upper) = root.insert(record);
        if let Some(upper) = upper {
            let lower = std::mem::replace(root, Node::new(true));
            root.put(0, lower.into_slot());
            root.put(1, upper.into_slot());
        }
        old
    }

    pub fn remove(&mut self, key: &[u8]) -> Option<Packed> {
        let root = Arc::make_mut(&mut self.0);
        let old = root.remove(key);
        root.is_branch &= root.length > 0;
        old
    }

    pub fn onward(&self, first: &[u8]) -> Walk<'_> {
        let (mut path, mut node) = (Vec::new(), &*self.0);
        while node.is_branch {
            let index = node.way_to(first);
            path.push((node, index + 1));
            node = node.below(index);
        }
        path.push((node, node.search(first).unwrap_or_else(|after| after)));
        Walk(path)
    }
}

/// Hands over, in order, each record that is new or changed in the second tree, and, with `false`, each that it lacks.
/// It does not look inside a node that they share.
pub fn compare<'a>(trees: [Option<&'a Tree>; 2], mut note: impl FnMut(&'a Packed, bool)) {
    let slots = |node: &'a Node| node.slots.iter().flatten().rev();
    let mut ahead = trees.map(|tree| Vec::from_iter(tree.into_iter().flat_map(|tree| slots(&tree.0))));
    loop {
        let next = ahead.each_ref().map(|slots| slots.last().copied());
        let are_done = match next.map(|slot| slot.and_then(|slot| slot.below.as_ref())) {
            [Some(old), Some(new)] if Arc::ptr_eq(old, new) => [true, true],
            [None, None] => {
                let [old, new] = next.map(|slot| slot.map(|slot| &slot.record));
                let Some(first) = old.into_iter().chain(new).map(Packed::key).min() else { return };
                let [old, new] = [old, new].map(|record| record.filter(|record| record.key() == first));
                match (old, new) {
                    (Some(old), Some(new)) if Arc::ptr_eq(&old.0, &new.0) || old.0 == new.0 => {}
                    _ => new.or(old).into_iter().for_each(|record| note(record, new.is_some())),
                }
                [old.is_some(), new.is_some()]
            }
            nodes => {
                for (ahead, node) in ahead.iter_mut().zip(nodes).filter_map(|(ahead, node)| Some((ahead, node?))) {
                    ahead.pop();
                    ahead.extend(slots(node));
                }
                continue;
            }
        };
        ahead.iter_mut().zip(are_done).filter(|(_, is_done)| *is_done).for_each(|(ahead, _)| _ = ahead.pop());
    }
}

/// Each node from the root down, and its next slot.
#[derive(Default)]
pub struct Walk<'a>(Vec<(&'a Node, usize)>);

impl<'a> Iterator for Walk<'a> {
    type Item = &'a Packed;

    fn next(&mut self) -> Option<&'a Packed> {
        loop {
            let (node, index) = self.0.last_mut()?;
            match Node::slot(node, std::mem::replace(index, *index + 1)) {
                None => _ = self.0.pop(),
                Some(Slot { below: Some(below), .. }) => self.0.push((below, 0)),
                Some(Slot { record, .. }) => return Some(record),
            }
        }
    }
}
