//! Everything that a solution needs. Start with `use algo::{prelude::*, print, println};`.

pub use crate::generate::Generator;
pub use crate::geometry::*;
pub use crate::graph::*;
pub use crate::io::{flush, has_input, read_line, yes_no, Bytes, Chars, Usize1};
pub use crate::math::*;
pub use crate::number::Ring;
pub use crate::polynomial::*;
pub use crate::random::Rng;
pub use crate::search::*;
pub use crate::sequence::*;
pub use crate::string::*;
pub use crate::structure::*;
pub use crate::tree::*;
pub use crate::{debug, input, out, read};
