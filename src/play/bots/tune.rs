//! The weights of the planner's judgement.

pub type Params = [f32; 32];
pub const DEFAULT: Params = [
    0.5, 1.0, 8.0, 2.0, 0.2, 0.3, 0.2, 0.6, 0.6, 1.0, 0.5, 6.0, 2.0, 0.0, 0.1, 0.25, 0.5, 0.3, 5.0,
    1.0, 5.0, 2.0, 3.0, 1.0, 3.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
];
pub fn params(_player: usize) -> Params {
    DEFAULT
}
