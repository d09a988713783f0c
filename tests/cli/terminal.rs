//! Prompts, colour, width, the progress bar and Ctrl-C, on a real pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, Winsize};

use crate::runner::*;
use crate::support::*;

const PROMPT: &str = "Proceed? [y/N] ";
/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

struct Terminal {
    child: Child,
    keyboard: File,
    chunks: Receiver<Vec<u8>>,
    screen: Vec<u8>,
}

impl Terminal {
    fn run(fixture: &Fixture, line: &str) -> Self {
        Self::run_with(fixture, line, |_| ())
    }

    fn run_with(fixture: &Fixture, line: &str, configure: impl FnOnce(&mut Command)) -> Self {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let slave = rustix::fs::open(pty::ptsname(&master, []).unwrap(), flags, Mode::empty()).unwrap();
        termios::tcsetwinsize(&slave, Winsize { ws_row: 24, ws_col: 72, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
        let (mut command, end) = (fixture.hfcache(), || slave.try_clone().unwrap());
        configure(command.args(line.split(' ')).env("TERM", "xterm").stdin(end()).stdout(end()).stderr(end()));

        let (keyboard, (sender, chunks)) = (File::from(master), mpsc::channel());
        let (mut display, mut chunk) = (keyboard.try_clone().unwrap(), [0; 4096]);
        std::thread::spawn(move || {
            while let Ok(length @ 1..) = display.read(&mut chunk) {
                let _ = sender.send(chunk[..length].to_vec());
            }
        });
        Self { child: command.spawn().unwrap(), keyboard, chunks, screen: Vec::new() }
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.screen).into_owned()
    }

    #[track_caller]
    fn wait_for(mut self, text: &str) -> Self {
        // A bar never falls silent.
        let start = std::time::Instant::now();
        while !self.text().contains(text) {
            let chunk = self.chunks.recv_timeout(PATIENCE).ok().filter(|_| start.elapsed() < PATIENCE);
            let Some(chunk) = chunk else { panic!("{text:?} never came: {}", self.text()) };
            self.screen.extend(chunk);
        }
        self
    }

    fn types(mut self, keys: &str) -> Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn interrupt(self) -> Self {
        kill_process(Pid::from_child(&self.child), Signal::INT).unwrap();
        self
    }

    /// Gives all that was shown.
    #[track_caller]
    fn exits(mut self, status: i32) -> String {
        while let Ok(chunk) = self.chunks.recv_timeout(PATIENCE) {
            self.screen.extend(chunk);
        }
        assert_eq!(self.child.wait().unwrap().code(), Some(status), "{}", self.text());
        self.text()
    }
}

#[test]
fn a_change_shows_its_plan_and_waits_for_yes() {
    let fixture = sample();
    let terminal = Terminal::run(&fixture, "rm model/gpt2").wait_for(PROMPT);
    assert!(terminal.text().contains("model/gpt2  500B  remove the whole repo") && fixture.folder("gpt2").exists());
    assert!(terminal.types("maybe\n Yes \n").exits(0).contains("Deleted 1 repo"));
    assert!(!fixture.folder("gpt2").exists());
}

#[test]
fn no_enter_the_end_of_input_and_ctrl_c_change_nothing() {
    let fixture = sample();
    let before = listing(fixture.root());
    for keys in ["n\n", "\n", "\u{4}", "yesterday\nNO\n"] {
        assert!(
            Terminal::run(&fixture, "prune --detached")
                .wait_for(PROMPT)
                .types(keys)
                .exits(1)
                .contains("Nothing was changed.")
        );
    }
    assert!(Terminal::run(&fixture, "prune --detached").wait_for(PROMPT).interrupt().exits(1).contains("interrupted"));
    assert_eq!(listing(fixture.root()), before);
}

#[test]
fn whoever_is_asked_sees_the_plan_when_the_result_goes_to_a_file() {
    let fixture = sample();
    let result = fixture.outside("result");
    let to_file = |command: &mut Command| _ = command.stdout(File::create(&result).unwrap());
    for (line, start) in [("rm model/gpt2 --json", "{\"repos_deleted\":1,"), ("rm space/acme/demo", "Plan:")] {
        Terminal::run_with(&fixture, line, to_file)
            .wait_for("remove the whole repo")
            .wait_for(PROMPT)
            .types("y\n")
            .exits(0);
        let written = std::fs::read_to_string(&result).unwrap();
        assert!(written.starts_with(start) && !written.contains(PROMPT) && !written.contains('\u{1b}'), "{written}");
    }
}

#[test]
fn what_comes_into_use_while_the_question_is_open_stays() {
    let fixture = sample();
    let terminal = Terminal::run(&fixture, "prune --detached").wait_for(PROMPT);
    fixture.plant_ref("acme/bert", "v1", 0xa1);
    assert!(terminal.types("y\n").exits(0).contains("spared revision a1a1a1a1: changed (the ref v1 names it"));
    assert!(fixture.read("acme/bert", 0xa1, "model.bin").is_some());
}

#[test]
fn colour_honours_no_color() {
    let fixture = sample();
    write(&fixture.root().join("stray"), "");
    let has_colour = |screen: String| screen.contains("\u{1b}[0m");
    for line in ["ls", "--help"] {
        assert!(has_colour(Terminal::run(&fixture, line).exits(0)));
        assert!(!has_colour(Terminal::run_with(&fixture, line, |command| _ = command.env("NO_COLOR", "1")).exits(0)));
    }
}

#[test]
fn a_wide_table_gives_up_hashes_and_refs_and_never_ids() {
    let fixture = sample();
    let shown = |line| Terminal::run_with(&fixture, line, |command| _ = command.env("NO_COLOR", "1")).exits(0);
    let fitted = shown("ls --revisions");
    assert!(fitted.contains("model/acme/bert      a2a2a2a2   65.5K  3 days ago     main, refs/pr/1"), "{fitted}");
    fixture.plant_ref("acme/bert", "a-rather-long-branch", 0xa2);
    assert!(shown("ls --revisions").lines().any(|line| line.ends_with('…') && line.chars().count() == 72));
    assert!(shown("ls --revisions --no-truncate").contains(commit(0xa2).as_str()));

    let long = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";
    fixture.store_aged(long, 1, "config.json", b"{}", (2, 2));
    let stacked = shown("ls --files");
    assert!(stacked.contains(&format!("model/{long}\r\n  01010101     2B  2 days ago     config.json")), "{stacked}");
    assert_eq!(stacked.matches("model/acme/bert").count(), 1);
    assert!(stacked.lines().all(|line| console::measure_text_width(line) <= 72));
}

#[test]
fn a_path_is_escaped_only_for_a_terminal() {
    let fixture = sample();
    fixture.store("gpt2", 0xc1, "a\u{1b}[2Jb", b"x");
    assert!(Terminal::run(&fixture, "path gpt2 a\u{1b}[2Jb").exits(0).contains("a\\u{1b}[2Jb"));
    fixture.ok("path gpt2 a\u{1b}[2Jb").prints("a\u{1b}[2Jb");
}

/// A cache in which `import in acme/own` waits for as long as the lock is held.
fn stalled_import() -> (Fixture, File) {
    let fixture = Fixture::new();
    write(&fixture.outside("in/model.bin"), weights(1));
    let lock = fixture.root().join(format!(".locks/models--acme--own/{}.lock", git_sha1(&weights(1))));
    let lock = File::open(write(&lock, "")).unwrap();
    lock.lock().unwrap();
    (fixture, lock)
}

#[test]
fn long_work_has_a_bar_and_ctrl_c_stops_it_cleanly() {
    let (fixture, _lock) = stalled_import();
    let terminal =
        Terminal::run_with(&fixture, "import in acme/own", |command| _ = command.current_dir(fixture.outside("")));
    let screen = terminal.wait_for("Importing").wait_for("/65.5K").interrupt().exits(1);
    let after_the_bar = screen.rsplit("\u{1b}[2K").next().unwrap();
    assert!(after_the_bar.contains("interrupted") && !after_the_bar.contains("Importing"), "{screen:?}");
    fixture.run("path acme/own").exits(1);
    assert!(fixture.scan().leftovers().is_empty());
}

#[test]
fn there_is_no_bar_without_a_terminal() {
    let (fixture, lock) = stalled_import();
    let mut command = fixture.hfcache();
    command.current_dir(fixture.outside("")).args(["import", "in", "acme/own", "--commit", commit(1).as_str()]);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    // Long enough for a bar to appear.
    std::thread::sleep(Duration::from_secs(1));
    assert!(child.try_wait().unwrap().is_none());
    lock.unlock().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_question_that_nobody_would_see_is_not_asked() {
    let fixture = sample();
    let log = fixture.outside("log");
    let to_file = |command: &mut Command| _ = command.stderr(File::create(&log).unwrap());
    Terminal::run_with(&fixture, "rm model/gpt2", to_file).types("y\n").exits(1);
    assert!(std::fs::read_to_string(&log).unwrap().contains("pass --yes") && fixture.folder("gpt2").exists());
}

#[test]
fn a_model_takes_one_line_however_long_its_name() {
    let (fixture, long) = (sample(), format!("acme/{}GGUF", "very-long-".repeat(8)));
    fixture.store(&long, 1, "m-IQ2_XXS.gguf", b"44");
    fixture.ok(&format!("keep {long}:IQ2_XXS"));
    let screen = Terminal::run_with(&fixture, "ls --models", |command| _ = command.env("NO_COLOR", "1")).exits(0);
    let table: Vec<_> =
        screen.lines().skip_while(|line| !line.contains("NAME")).take_while(|line| !line.is_empty()).collect();
    assert_eq!(table.len(), 1 + fixture.ok("ls --models -q").lines().len(), "{screen}");
    assert!(table[1..].iter().all(|line| line.chars().count() <= 72), "{screen}");
    let row = |tag| table.iter().find(|line| line.contains(tag)).unwrap();
    assert!(
        row(":IQ2_XXS").contains(" 2B  ▏") && row(":IQ2_XXS").ends_with("kept") && row(":Q8_0").contains("█████"),
        "{screen}"
    );
    assert!(screen.contains("free on the disk."), "{screen}");
}
