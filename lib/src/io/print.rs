//! How values look in the output.

/// What [`out!`](crate::out) can print.
///
/// | value | output |
/// | --- | --- |
/// | number, `char`, string | as `Display` shows it |
/// | tuple of two to four | its parts, with spaces |
/// | vector, slice, array | numbers and strings with spaces; `char`s joined; tuples and rows one a line |
/// | `Option` | the value, or `-1` |
///
/// ```
/// use algo::io::Print;
///
/// let mut text = Vec::new();
/// vec![(Some(1), "a"), (None, "b")].print(&mut text);
/// assert_eq!(text, b"1 a\n-1 b");
/// ```
pub trait Print {
    /// Appends the value to `text`. It must not call `out!`, which holds the lock on `text`.
    fn print(&self, text: &mut Vec<u8>);

    /// What stands before this value in a list, unless it is the first.
    fn separator(&self) -> Option<u8> {
        Some(b' ')
    }
}

/// `"Yes"` or `"No"`.
pub fn yes_no(answer: bool) -> &'static str {
    if answer {
        "Yes"
    } else {
        "No"
    }
}

/// Finds eight digits at a time, by halving in the lanes of one word.
fn print_digits(value: u64, text: &mut Vec<u8>) {
    let (high, low) = (value / 100_000_000, value % 100_000_000);
    let fours = (low / 10_000) | ((low % 10_000) << 32);
    let upper = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
    let twos = upper | ((fours - upper * 100) << 16);
    let tens = ((twos * 103) >> 10) & 0xf_000f_000f_000f;
    let digits = tens | ((twos - tens * 10) << 8);
    let mut zeros = 0;
    if high > 0 {
        print_digits(high, text);
    } else {
        zeros = (digits | (1 << 56)).trailing_zeros() as usize / 8;
    }
    text.extend_from_slice(&((digits >> (8 * zeros)) | 0x3030_3030_3030_3030).to_le_bytes());
    text.truncate(text.len() - zeros);
}

macro_rules! printable {
    ($($kind:ty),*; $methods:tt) => { $(impl Print for $kind $methods)* };
}

printable!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize; {
    fn print(&self, text: &mut Vec<u8>) {
        let value = *self as i128;
        if value < 0 {
            text.push(b'-');
        }
        print_digits(value.unsigned_abs() as u64, text);
    }
});

printable!(u128, i128, f32, f64; {
    fn print(&self, text: &mut Vec<u8>) {
        self.to_string().print(text);
    }
});

printable!(str, String; {
    fn print(&self, text: &mut Vec<u8>) {
        text.extend_from_slice(self.as_bytes());
    }
});

impl Print for char {
    fn print(&self, text: &mut Vec<u8>) {
        self.encode_utf8(&mut [0; 4]).print(text);
    }
    fn separator(&self) -> Option<u8> {
        None
    }
}

impl<T: Print + ?Sized> Print for &T {
    fn print(&self, text: &mut Vec<u8>) {
        T::print(self, text);
    }
    fn separator(&self) -> Option<u8> {
        T::separator(self)
    }
}

impl<T: Print> Print for Option<T> {
    fn print(&self, text: &mut Vec<u8>) {
        match self {
            Some(value) => value.print(text),
            None => "-1".print(text),
        }
    }
}

macro_rules! list {
    ($kind:ty $(, $length:ident)?) => {
        impl<T: Print $(, const $length: usize)?> Print for $kind {
            fn print(&self, text: &mut Vec<u8>) {
                for (index, item) in self.iter().enumerate() {
                    if let (1.., Some(separator)) = (index, item.separator()) {
                        text.push(separator);
                    }
                    item.print(text);
                }
            }
            fn separator(&self) -> Option<u8> {
                Some(b'\n')
            }
        }
    };
}
list!([T]);
list!(Vec<T>);
list!([T; N], N);

macro_rules! tuple {
    ($($part:ident $index:tt)*) => {
        impl<A: Print, $($part: Print),*> Print for (A, $($part),*) {
            fn print(&self, text: &mut Vec<u8>) {
                self.0.print(text);
                $(text.push(b' '); self.$index.print(text);)*
            }
            fn separator(&self) -> Option<u8> {
                Some(b'\n')
            }
        }
    };
}
tuple!(B 1);
tuple!(B 1 C 2);
tuple!(B 1 C 2 D 3);
