//! Base64 with padding, which is how JSON carries an attachment's bytes.

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

// Slice patterns and indexing keep these quick without optimisation, where screenshots pass through.
pub(crate) fn encode(mut bytes: &[u8]) -> String {
    let mut text = vec![b'='; bytes.len().div_ceil(3) * 4];
    let mut rest = text.as_mut_slice();
    while let [first, second, third, fourth, more @ ..] = rest {
        let (a, b, c, tail) = match *bytes {
            [a, b, c, ref tail @ ..] => (a as usize, b as usize, c as usize, tail),
            [a, b] => (a as usize, b as usize, 0, &[][..]),
            _ => (bytes[0] as usize, 0, 0, &[][..]),
        };
        *first = DIGITS[a >> 2];
        *second = DIGITS[(a << 4 | b >> 4) & 63];
        if let [_, _, ..] = bytes {
            *third = DIGITS[(b << 2 | c >> 6) & 63];
        }
        if let [_, _, _, ..] = bytes {
            *fourth = DIGITS[c & 63];
        }
        (bytes, rest) = (tail, more);
    }
    String::from_utf8(text).expect("the digits are ASCII")
}

pub(crate) fn decode(text: &str) -> Option<Vec<u8>> {
    let (mut bytes, mut bits, mut count) = (Vec::with_capacity(text.len() / 4 * 3), 0_u32, 0);
    let mut rest = text.trim_end_matches('=').as_bytes();
    while let [digit, tail @ ..] = rest {
        let value = match digit {
            b'A'..=b'Z' => digit - b'A',
            b'a'..=b'z' => digit - b'a' + 26,
            b'0'..=b'9' => digit - b'0' + 52,
            b'+' => 62,
            b'/' => 63,
            _ => return None,
        };
        (bits, count, rest) = (bits << 6 | value as u32, count + 6, tail);
        if count >= 8 {
            count -= 8;
            bytes.push((bits >> count) as u8);
        }
    }
    Some(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_rfc_4648() {
        for (bytes, text) in [
            ("", ""),
            ("f", "Zg=="),
            ("fo", "Zm8="),
            ("foo", "Zm9v"),
            ("foobar", "Zm9vYmFy"),
        ] {
            assert_eq!(encode(bytes.as_bytes()), text);
            assert_eq!(decode(text).as_deref(), Some(bytes.as_bytes()));
        }
        let every: Vec<u8> = (0..=255).collect();
        assert_eq!(decode(&encode(&every)), Some(every));
    }
}
