//! Takes the numbers out of a printed text whose words alone give the answer. A program that
//! echoes its inputs would otherwise print, and have read, a new text for each of them.

use crate::graph::{FALSE, Graph, Kind, Node, NodeId};
use crate::texts::Pieces;
use edgebook_lang::Piece;
use edgebook_lang::arithmetic::bits;

/// The most ways to word a text, and the most pieces and choices on the way to one.
const WORDING_LIMIT: usize = 64;
const DEPTH_LIMIT: usize = 100;

/// One wording as it is printed with every number 0, and with every number −1.
type Wording = [Vec<u8>; 2];

impl Graph {
    /// `text` with 0 for each number, if `settles` holds for each wording that has one.
    pub fn without_numbers(
        &mut self,
        pieces: &Pieces,
        text: NodeId,
        settles: &dyn Fn(&[u8], &[u8]) -> bool,
    ) -> NodeId {
        match self.blanked(pieces, text, DEPTH_LIMIT) {
            Some((blank, wordings))
                if wordings.iter().all(|[one, other]| one == other || settles(one, other)) =>
            {
                blank
            }
            _ => text,
        }
    }

    fn blanked(
        &mut self,
        pieces: &Pieces,
        text: NodeId,
        depth: usize,
    ) -> Option<(NodeId, Vec<Wording>)> {
        let depth = depth.checked_sub(1)?;
        match self.node(text) {
            Node { kind: Kind::Select, operands: [condition, then, otherwise] } => {
                let (then, mut wordings) = self.blanked(pieces, then, depth)?;
                let (otherwise, others) = self.blanked(pieces, otherwise, depth)?;
                wordings.extend(others);
                (wordings.len() <= WORDING_LIMIT)
                    .then(|| (self.select(condition, then, otherwise), wordings))
            }
            Node { kind: Kind::Append(index), operands: [earlier, value, _] } => {
                let piece = pieces.get(index);
                let (value, samples) = match (self.value(value), piece) {
                    (Some(constant), _) => (value, [constant; 2]),
                    (_, Piece::Conversion(item)) if b"diu".contains(&item.letter) => {
                        (FALSE, [0, -1])
                    }
                    (_, Piece::Conversion(item)) if item.letter == b'f' => (FALSE, [0, bits(-1.0)]),
                    _ => return None,
                };
                let (earlier, mut wordings) = self.blanked(pieces, earlier, depth)?;
                for (printed, sample) in
                    wordings.iter_mut().flat_map(|wording| wording.iter_mut().zip(samples))
                {
                    piece.print(sample, printed);
                }
                Some((self.append(earlier, index, value), wordings))
            }
            _ => (text == FALSE).then(|| (FALSE, vec![Wording::default()])),
        }
    }
}
