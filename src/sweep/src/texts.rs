//! Printed texts as numbers, so that they fit in lanes.

use edgebook_lang::Piece;
use rustc_hash::FxHashMap;

/// How many texts are remembered from one box to the next.
const TEXT_LIMIT: usize = 500_000;

/// Turns printed text into a number that stands for the answer in it. Its first argument is the
/// index that was given to [`crate::Graph::answer`].
pub type Reader<'a> = &'a dyn Fn(usize, &[u8]) -> i64;

/// The pieces of all the formats in a graph.
#[derive(Default)]
pub struct Pieces {
    list: Vec<Piece>,
    known: FxHashMap<Piece, u32>,
}

/// Each text is an earlier one, a piece and a value. Text 0 is empty.
#[derive(Default)]
pub(crate) struct Texts {
    list: Vec<(i32, u32, i64)>,
    known: FxHashMap<(i32, u32, i64), i32>,
    /// For each reader and text, once it is worked out.
    answers: Vec<Vec<Option<i64>>>,
    parts: Vec<(u32, i64)>,
    printed: Vec<u8>,
}

impl Pieces {
    pub(crate) fn get(&self, index: u32) -> &Piece {
        &self.list[index as usize]
    }
    pub(crate) fn intern(&mut self, piece: &Piece) -> u32 {
        self.known.get(piece).copied().unwrap_or_else(|| {
            self.list.push(piece.clone());
            *self.known.entry(piece.clone()).or_insert(self.list.len() as u32 - 1)
        })
    }
}

impl Texts {
    /// May forget every text, so call it only between boxes.
    pub fn make_room(&mut self) {
        if self.list.len() > TEXT_LIMIT {
            self.list.clear();
            self.known.clear();
            self.answers.clear();
        }
    }

    pub fn append(&mut self, text: i32, piece: u32, value: i64) -> i32 {
        *self.known.entry((text, piece, value)).or_insert_with(|| {
            self.list.push((text, piece, value));
            self.list.len() as i32
        })
    }

    pub fn answer(&mut self, text: i32, index: usize, pieces: &Pieces, reader: Reader) -> i64 {
        self.answers.resize(self.answers.len().max(index + 1), Vec::new());
        let answers = &mut self.answers[index];
        answers.resize(self.list.len() + 1, None);
        *answers[text as usize].get_or_insert_with(|| {
            let mut rest = text;
            while rest > 0 {
                let (earlier, piece, value) = self.list[rest as usize - 1];
                self.parts.push((piece, value));
                rest = earlier;
            }
            self.printed.clear();
            while let Some((piece, value)) = self.parts.pop() {
                pieces.list[piece as usize].print(value, &mut self.printed);
            }
            reader(index, &self.printed)
        })
    }
}
