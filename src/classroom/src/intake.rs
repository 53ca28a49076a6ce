//! Dropped files, read as submissions or listed with the reason why not.

use crate::{Rejected, Submission, unpack};
use edgebook_panel::File;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Intake {
    /// Each with the name of its file.
    pub submissions: Vec<(String, Submission)>,
    pub rejected: Vec<Rejected>,
}

impl Intake {
    /// Adds files, and whatever is inside those that are zips.
    pub fn add(&mut self, files: &[File]) {
        unpack(files, &mut |file| match file.and_then(read) {
            Ok((name, submission)) => {
                self.rejected.retain(|rejected| rejected.file != name);
                if !self.submissions.iter().any(|(_, other)| *other == submission) {
                    self.submissions.push((name, submission));
                }
            }
            Err(rejected) if self.rejected.contains(&rejected) => {}
            Err(rejected) => self.rejected.push(rejected),
        });
    }
}

fn read(file: File) -> Result<(String, Submission), Rejected> {
    match Submission::parse(&edgebook_tables::decode(&file.bytes)) {
        Ok(submission) => Ok((file.name, submission)),
        Err(reason) => Err(Rejected { file: file.name, reason }),
    }
}
