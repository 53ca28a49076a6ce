//! A panel's blocks as a tree of signals. A new panel is merged into the tree, so a block that
//! stays keeps its elements, and one that is unchanged isn't touched.

use crate::dom;
use edgebook_panel::Block;
use leptos::prelude::*;
use std::mem::{Discriminant, discriminant};

#[derive(Clone, Default)]
pub struct BlockList(pub ArcRwSignal<Vec<Slot>>);

#[derive(Clone)]
pub struct Slot {
    pub id: u32,
    /// Without the blocks inside it, which are in `children`. Its variant never changes.
    pub block: ArcRwSignal<Block>,
    pub children: Vec<BlockList>,
    shape: Shape,
    /// The fields that are edited inside it, by which a container is known again.
    inner_fields: Vec<String>,
}

/// What must be equal for one block to take over another's elements.
#[derive(Clone, PartialEq)]
struct Shape {
    variant: Discriminant<Block>,
    field: Option<String>,
    input: Option<Discriminant<edgebook_panel::Input>>,
    lists: usize,
}

/// A typed view of one slot's block.
pub struct Part<T: 'static> {
    block: RwSignal<Block>,
    project: fn(&Block) -> Option<&T>,
}

impl BlockList {
    pub fn show(&self, blocks: Vec<Block>) {
        let focused = document().active_element();
        self.merge(blocks);
        // An element loses focus when it is moved among its siblings.
        request_animation_frame(move || {
            let is_lost = document().active_element() == document().body().map(Into::into);
            if let Some(focused) = focused.filter(|focused| is_lost && focused.is_connected()) {
                dom::focus(&focused);
            }
        });
    }

    fn merge(&self, blocks: Vec<Block>) {
        let mut old: Vec<_> = self.0.get_untracked().into_iter().map(Some).collect();
        let mut take = |fits: &dyn Fn(&Slot) -> bool| {
            old.iter_mut().find(|slot| slot.as_ref().is_some_and(fits)).and_then(Option::take)
        };
        let recognised: Vec<_> = blocks
            .into_iter()
            .map(|mut block| {
                let lists = take_children(&mut block);
                let (shape, fields) = (Shape::of(&block, lists.len()), fields_in(&lists));
                let shares_a_field =
                    |slot: &Slot| slot.inner_fields.iter().any(|one| fields.contains(one));
                (
                    take(&|slot| slot.shape == shape && shares_a_field(slot)),
                    block,
                    lists,
                    shape,
                    fields,
                )
            })
            .collect();
        let mut slots = Vec::new();
        for (known, block, lists, shape, inner_fields) in recognised {
            let slot = match known.or_else(|| take(&|slot| slot.shape == shape)) {
                Some(slot) => {
                    if *slot.block.read_untracked() != block {
                        slot.block.set(block);
                    }
                    Slot { inner_fields, ..slot }
                }
                None => {
                    let children = lists.iter().map(|_| Self::default()).collect();
                    let (id, block) = (dom::unique_number(), ArcRwSignal::new(block));
                    Slot { id, block, children, shape, inner_fields }
                }
            };
            slot.children.iter().zip(lists).for_each(|(list, blocks)| list.merge(blocks));
            slots.push(slot);
        }
        self.0.maybe_update(|current| {
            let is_changed =
                !current.iter().map(|slot| slot.id).eq(slots.iter().map(|slot| slot.id));
            *current = slots;
            is_changed
        });
    }
}

impl Shape {
    fn of(block: &Block, lists: usize) -> Self {
        let input = match block {
            Block::Control(control) => Some(discriminant(&control.input)),
            _ => None,
        };
        Self { variant: discriminant(block), field: own_field(block).cloned(), input, lists }
    }
}

fn take_children(block: &mut Block) -> Vec<Vec<Block>> {
    match block {
        Block::Toolbar(blocks) | Block::Tabs { blocks, .. } | Block::Details { blocks, .. } => {
            vec![std::mem::take(blocks)]
        }
        Block::Columns(columns) => std::mem::take(columns),
        _ => Vec::new(),
    }
}

fn own_field(block: &Block) -> Option<&String> {
    match block {
        Block::Control(control) => Some(&control.field),
        Block::Editor(editor) => Some(&editor.field),
        Block::Grid(grid) => Some(&grid.field),
        Block::Tabs { field, .. } => Some(field),
        _ => None,
    }
}

fn fields_in(lists: &[Vec<Block>]) -> Vec<String> {
    let fields = |block: &Block| match block {
        Block::Toolbar(blocks) | Block::Details { blocks, .. } => {
            fields_in(std::slice::from_ref(blocks))
        }
        Block::Columns(columns) => fields_in(columns),
        _ => own_field(block).cloned().into_iter().collect(),
    };
    lists.iter().flatten().flat_map(fields).collect()
}

impl<T> Part<T> {
    pub fn new(block: RwSignal<Block>, project: fn(&Block) -> Option<&T>) -> Self {
        Self { block, project }
    }

    pub fn with<R>(self, read: impl FnOnce(&T) -> R) -> R {
        read((self.project)(&self.block.read()).expect("a slot keeps its variant"))
    }

    pub fn peek<R>(self, read: impl FnOnce(&T) -> R) -> R {
        untrack(|| self.with(read))
    }

    pub fn memo<R: PartialEq + Send + Sync + 'static>(self, read: fn(&T) -> R) -> Memo<R> {
        Memo::new(move |_| self.with(read))
    }
}

impl<T> Clone for Part<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Part<T> {}
