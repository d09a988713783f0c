//! The words in the names of files and folders.

/// What a quantization's name starts with, before its first digit.
const QUANTIZATION_PREFIXES: [&str; 14] =
    ["Q", "IQ", "TQ", "F", "BF", "FP", "MXFP", "NVFP", "INT", "UINT", "QINT", "QUINT", "BNB", "NF"];

/// The runs of letters and digits, in order.
pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether `word` is in the list, in any letter case.
pub fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| word.eq_ignore_ascii_case(known))
}

pub fn has_word(text: &str, list: &[&str]) -> bool {
    words(text).any(|word| is_among(word, list))
}

pub fn starts_with_any(text: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| text.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start)))
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A path's folder, with its `/` unless it is the top, and its last part.
pub fn split_folder(path: &str) -> (&str, &str) {
    path.split_at(path.bytes().rposition(|byte| byte == b'/').map_or(0, |slash| slash + 1))
}

/// The folder above `folder`, in the same form. The top has none.
pub fn parent(folder: &str) -> Option<&str> {
    Some(split_folder(folder.strip_suffix('/')?).0)
}

/// The last part of a folder's path. That of the top is empty.
pub fn folder_name(folder: &str) -> &str {
    split_folder(folder.trim_end_matches('/')).1
}

pub fn extension(path: &str) -> &str {
    split_folder(path).1.rsplit_once('.').map_or("", |(_, extension)| extension)
}

fn is_quantization(word: &str) -> bool {
    let (letters, rest) =
        word.split_at(word.bytes().position(|byte| !byte.is_ascii_alphabetic()).unwrap_or(word.len()));
    rest.starts_with(|c: char| c.is_ascii_digit())
        && is_among(letters, &QUANTIZATION_PREFIXES)
        && rest.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// The words of `text` that name a quantization, with their offsets. In `model_q4_0`, it is `q4_0`.
pub fn quantizations(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut end = 0;
    text.split(['-', '.', '/']).filter_map(move |word| {
        end += word.len() + 1;
        let mut rest = word;
        while !is_quantization(rest) {
            rest = &rest[rest.bytes().position(|byte| byte == b'_')? + 1..];
        }
        Some((end - 1 - rest.len(), rest))
    })
}

/// Whether one word names a precision: `fp16`, `q4f16`, `quantized`, `4bit`, `O3`.
pub fn is_precision(word: &str) -> bool {
    const PLAIN: [&str; 14] = [
        "quantized",
        "quant",
        "half",
        "float16",
        "float32",
        "bfloat16",
        "awq",
        "gptq",
        "exl2",
        "exl3",
        "o1",
        "o2",
        "o3",
        "o4",
    ];
    let unit = word.trim_start_matches(|c: char| c.is_ascii_digit());
    is_quantization(word) || is_among(word, &PLAIN) || is_among(unit, &["bit", "bits", "bpw"])
}

/// A name without its precision, and that precision with all that follows it.
pub fn split_precision(name: &str) -> (&str, &str) {
    let offset_of = |word: &str| word.as_ptr().addr() - name.as_ptr().addr();
    match words(name).skip(1).find(|word| is_precision(word)) {
        Some(word) => (name[..offset_of(word)].trim_end_matches(['-', '_', '.']), &name[offset_of(word)..]),
        None => (name, ""),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quantization_is_a_whole_word_or_the_end_of_one() {
        let found = |text| quantizations(text).collect::<Vec<_>>();
        assert_eq!(found("Q8_0/m-UD-Q4_K_M"), [(0, "Q8_0"), (10, "Q4_K_M")]);
        assert_eq!(found("model_q4_0.é.bf16"), [(6, "q4_0"), (14, "bf16")]);
        assert_eq!(found("Qwen3-FastQ4-F"), []);
    }

    #[test]
    fn a_precision_runs_to_the_end_of_the_name() {
        assert_eq!(split_precision("model_qint8_avx512"), ("model", "qint8_avx512"));
        assert_eq!(split_precision("encoder-epoch-99.int8"), ("encoder-epoch-99", "int8"));
        assert_eq!(split_precision("f5_tts"), ("f5_tts", ""));
    }
}
