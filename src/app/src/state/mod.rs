//! What outlives any one page: the course, the learner's work and progress, and their saving.

pub mod course;
pub mod messages;
pub mod progress;
pub mod saving;
pub mod work;
