//! Running a program in the user's place, for `hfcache use`.

use std::io;
use std::process::{Command, ExitStatus};

/// Waits for the program, and passes on to it the signals that ask this one to end.
#[cfg(unix)]
pub fn run(command: &mut Command) -> io::Result<ExitStatus> {
    use rustix::process::{Pid, Signal, kill_process};
    use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};

    let mut signals =
        signal_hook::iterator::Signals::new([SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2])?;
    let mut child = command.spawn()?;
    // The terminal sends Ctrl-C and Ctrl-\ to the program too, and many take a second one for "stop at once".
    let is_from_terminal = |signal| matches!(signal, SIGINT | SIGQUIT) && io::IsTerminal::is_terminal(&io::stdin());
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        for signal in signals.wait().filter(|&signal| signal != SIGCHLD && !is_from_terminal(signal)) {
            let _ = Signal::from_named_raw(signal).map(|signal| kill_process(Pid::from_child(&child), signal));
        }
    }
}

/// Waits for the program. Ctrl-C is its business.
#[cfg(not(unix))]
pub fn run(command: &mut Command) -> io::Result<ExitStatus> {
    let _ = ctrlc::set_handler(|| ());
    command.status()
}
