//! Sizes as people read them.

/// Formats bytes in decimal units exactly as `huggingface_hub` does: `612.0`, `91.6M`.
pub fn format_size(bytes: u64) -> String {
    let mut value = bytes as f64;
    for unit in ["", "K", "M", "G", "T", "P"] {
        if value < 1000.0 {
            return format!("{value:.1}{unit}");
        }
        value /= 1000.0;
    }
    format!("{value:.1}E")
}

/// Formats bytes for people: `44B`, and from a kilobyte on as [`format_size`] does.
pub fn human_size(bytes: u64) -> String {
    if bytes < 1000 { format!("{bytes}B") } else { format_size(bytes) }
}
