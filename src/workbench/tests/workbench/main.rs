//! Works the cells as a learner would, and checks what the lessons say of them.

mod commands;
mod feedback;
mod lessons;
mod modes;
mod page;
mod pasted;
mod views;
