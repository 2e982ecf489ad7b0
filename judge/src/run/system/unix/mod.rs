//! POSIX. `connection` runs in bento; all the rest runs in its helper processes.

mod clock;
mod connection;
mod events;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "posix.rs")]
mod extras;
mod interaction;
mod process;
mod reaper;
mod relay;
mod serve;
mod spawn;
mod stderr;

pub(in crate::run) use connection::{Helper, stand_in};
pub use serve::enter_helper;

const HELPER_FLAG: &str = "--judge-helper";
const STAND_IN_FLAG: &str = "--judge-stand-in";

pub(in crate::run) fn signal_name(number: i32) -> Option<&'static str> {
    macro_rules! names {
        ($($name:ident)*) => {
            match number {
                $(libc::$name => Some(stringify!($name)),)*
                _ => None,
            }
        };
    }
    names!(SIGABRT SIGALRM SIGBUS SIGFPE SIGHUP SIGILL SIGINT SIGKILL SIGPIPE SIGQUIT SIGSEGV SIGSYS SIGTERM
        SIGTRAP SIGUSR1 SIGUSR2 SIGXCPU SIGXFSZ)
}
