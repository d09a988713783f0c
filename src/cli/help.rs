//! The top page of the help, with the commands in groups. clap knows only one flat list.

use std::fmt::Write;

use clap::Command;

const GROUPS: [(&str, &[&str]); 6] = [
    ("Models", &["pull", "ls", "show", "path", "use", "outdated", "update", "rm"]),
    ("Disk space", &["prune", "keep", "unkeep", "dedupe", "duplicates"]),
    ("Downloads", &["download", "downloads", "resume", "discard"]),
    ("Other folders and machines", &["copy", "move", "import", "export", "serve"]),
    ("Health", &["verify", "repair", "env"]),
    ("More", &["assets", "xet", "completions", "man"]),
];

pub fn grouped(root: Command) -> Command {
    let (heading, literal) = (*root.get_styles().get_header(), *root.get_styles().get_literal());
    let mut page = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for (title, names) in GROUPS {
        let _ = writeln!(page, "\n{heading}{title}:{heading:#}");
        for command in names.iter().filter_map(|name| root.find_subcommand(name)) {
            let (name, about) = (command.get_name(), command.get_about().cloned().unwrap_or_default());
            let _ = writeln!(page, "  {literal}{name:<12}{literal:#} {about}");
        }
    }
    root.help_template(page + &format!("\n{heading}Options:{heading:#}\n{{options}}{{after-help}}"))
}
