//! Names, as people type and paste them.

use hfcache::Target;

use crate::world::*;

#[test]
fn what_people_paste_names_the_model() {
    for (typed, meant) in [
        ("acme/tiny:Q4_K_M", "acme/tiny:Q4_K_M"),
        ("\u{feff} acme/tiny: Q4_K_M\r\n", "acme/tiny:Q4_K_M"),
        ("acme/tiny:", "acme/tiny"),
        ("gpt2", "gpt2"),
        ("model/acme/tiny:UD-Q4_K_XL@dev", "acme/tiny:UD-Q4_K_XL@dev"),
        ("hf.co/acme/tiny:q8_0", "acme/tiny:q8_0"),
        ("HuggingFace.co/acme/tiny", "acme/tiny"),
        ("https://huggingface.co/acme/tiny:Q8_0", "acme/tiny:Q8_0"),
        ("hf://acme/tiny:Q8_0", "acme/tiny:Q8_0"),
        ("ollama run hf.co/acme/tiny:Q8_0", "acme/tiny:Q8_0"),
        ("llama-server -c 4096 -hf \"acme/tiny:Q8_0\" --jinja", "acme/tiny:Q8_0"),
        ("https://huggingface.co/acme/tiny/resolve/v1/a/b%20c.gguf?download=true", "acme/tiny:a/b c.gguf@v1"),
        ("https://huggingface.co/acme/tiny?show_file_info=b.gguf", "acme/tiny:b.gguf"),
        ("https://huggingface.co/acme/tiny/tree/main", "acme/tiny@main"),
        ("model/model/tiny:F16", "model/model/tiny:F16"),
    ] {
        assert_eq!(name(typed).to_string(), meant, "{typed:?}");
        assert_eq!(name(&name(typed).id()), name(meant));
    }
}

#[test]
fn a_bad_name_is_refused() {
    let long = format!("acme/tiny:{}", "Q".repeat(10_000));
    for typed in [
        "",
        ":Q8_0",
        "../x:Q8_0",
        "hf://https://example",
        "a/b/c:Q8_0",
        "acme/tiny:a\u{1b}b",
        "acme/tiny@../x",
        "https://example.com/a/b",
        &long,
    ] {
        assert_eq!(typed.parse::<ModelName>().unwrap_err().kind(), ErrorKind::InvalidArgument, "{typed:?}");
    }
}

#[test]
fn a_target_is_a_model_only_with_a_tag() {
    let target = |text: &str| text.parse::<Target>().unwrap();
    for text in ["model/acme/tiny:Q8_0", "acme/tiny:Q8_0", "hf.co/acme/tiny:Q8_0"] {
        assert_eq!(target(text), Target::Model(name("acme/tiny:Q8_0")));
    }
    assert_eq!(target("model/acme/tiny"), Target::Repo(repo("acme/tiny")));
    assert!(matches!(target("https://hf.co/acme/tiny/blob/main/a.gguf"), Target::File { .. }));
    #[cfg(unix)]
    assert!(matches!(target("hf://acme/tiny@main/10:30.json"), Target::File { .. }));
    assert!("model/acme/tiny:".parse::<Target>().is_err());
}
