//! Arranges the C declarations: a header for each module that exports a function, and `hfcache.h` over them.

use std::collections::{BTreeSet, HashMap};
use std::env::var;
use std::fs::read_to_string;

use super::Result;
use super::declarations::{Declarations, c_names, code_lines};
use super::source::Module;

struct Topics {
    /// Every C name, in the order of the source.
    order: Vec<String>,
    pending: Declarations,
    /// The topic that declares each name so far.
    homes: HashMap<String, String>,
}

/// One header while it is written.
struct Topic<'a> {
    name: &'a str,
    includes: BTreeSet<String>,
    body: String,
}

impl Topics {
    /// Moves a declaration into `topic`: after the types that it needs, and followed by its constants.
    fn declare(&mut self, name: &str, topic: &mut Topic) {
        let Some(declaration) = self.pending.remove(name) else {
            return topic.includes.extend(self.homes.get(name).filter(|home| *home != topic.name).cloned());
        };
        self.homes.insert(name.to_owned(), topic.name.to_owned());
        code_lines(&declaration).flat_map(c_names).for_each(|needed| self.declare(needed, topic));
        topic.body += &format!("\n{declaration}\n");
        let later = self.order.iter().skip_while(|other| *other != name).skip(1);
        for constant in later.take_while(|other| other.starts_with("HFC_")) {
            topic.body.extend(self.pending.remove(constant).map(|text| text + "\n"));
        }
    }

    fn header(&mut self, module: &Module) -> Result<String> {
        let mut topic = Topic { name: &module.name, includes: BTreeSet::new(), body: String::new() };
        module.names().for_each(|name| self.declare(&name, &mut topic));
        let comment: String = module.comment.iter().map(|line| format!(" *{line}\n")).collect();
        let includes: String = topic.includes.iter().map(|name| format!("#include \"{name}.h\"\n")).collect();
        Ok(template("topic.h.in")?
            .replace("@NAME@", &module.name.to_uppercase())
            .replace("@COMMENT@\n", &comment)
            .replace("@INCLUDES@\n", &includes)
            .replace("@DECLARATIONS@", topic.body.trim()))
    }
}

fn template(name: &str) -> Result<String> {
    Ok(read_to_string(format!("src/ffi/generate/{name}"))?.replace("\r\n", "\n"))
}

/// Each header's path under `include/`, and its text.
pub fn headers(modules: &[Module], pending: Declarations) -> Result<Vec<(String, String)>> {
    let mut topics = Topics { order: modules.iter().flat_map(Module::names).collect(), pending, homes: HashMap::new() };
    let (mut files, mut includes) = (Vec::new(), Vec::new());
    for module in modules.iter().filter(|module| module.exports_a_function()) {
        let title = module.comment.first().ok_or(format!("src/ffi/{}.rs has no comment", module.name))?;
        let path = format!("hfcache/{}.h", module.name);
        includes.push(format!("{:32}/*{title} */", format!("#include \"{path}\"")));
        files.push((path, topics.header(module)?));
    }
    if !topics.pending.is_empty() {
        return Err(format!("no function needs {:?}", topics.pending.keys()).into());
    }
    let mut front = template("hfcache.h.in")?.replace("@INCLUDES@", &includes.join("\n"));
    for part in ["VERSION", "VERSION_MAJOR", "VERSION_MINOR", "VERSION_PATCH"] {
        front = front.replace(&format!("@{part}@"), &var(format!("CARGO_PKG_{part}"))?);
    }
    files.push(("hfcache.h".to_owned(), front));
    Ok(files)
}
