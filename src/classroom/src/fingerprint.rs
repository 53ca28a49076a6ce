//! A hash that is the same on every platform and in every release.

use siphasher::sip::SipHasher13;
use std::hash::Hasher;

/// Hashes a list of texts. Submissions store it as an exercise's version, so it must not change.
pub fn fingerprint<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    let mut hasher = SipHasher13::new();
    for text in texts {
        hasher.write(text.as_bytes());
        hasher.write(&[0xff]);
    }
    format!("{:016x}", hasher.finish())
}

pub fn fingerprint_of_bytes(bytes: &[u8]) -> String {
    format!("{:016x}", SipHasher13::new().hash(bytes))
}
