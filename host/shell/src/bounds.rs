//! Brings numbers and text from features, which may be anything, within limits.

/// `value` within `min..=max`. NaN becomes whatever in that range is nearest to zero.
pub fn bound(value: f32, min: f32, max: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value }.clamp(min, max)
}

/// At most the first `max_chars` characters.
pub fn head(text: &str, max_chars: usize) -> &str {
    text.char_indices().nth(max_chars).map_or(text, |(end, _)| &text[..end])
}

/// Cuts `text` to at most `max_chars` characters.
pub fn shorten(text: &mut String, max_chars: usize) {
    if text.len() > max_chars {
        text.truncate(head(text, max_chars).len());
    }
}

/// Takes `cost` from what is `left`, and says whether there was enough. A refusal takes nothing.
pub fn spend(left: &mut usize, cost: usize) -> bool {
    left.checked_sub(cost).map(|rest| *left = rest).is_some()
}
