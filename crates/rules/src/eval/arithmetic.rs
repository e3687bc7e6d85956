//! Operations on unbounded integers.

use dashu_int::ops::{BitTest, DivRem, Gcd, UnsignedAbs};

use crate::{Arith, Error, Int, Result, Value, limits};

pub(crate) fn arith(op: Arith, a: &Int, b: &Int) -> Result<Int> {
    Ok(match op {
        Arith::Add => a + b,
        Arith::Sub => a - b,
        Arith::Mul => within_limit(a.bit_len() + b.bit_len()).map(|()| a * b)?,
        Arith::Div => floor_divide(a, b)?.0,
        Arith::Mod => floor_divide(a, b)?.1,
        Arith::Pow => {
            let exponent = count(b, "exponent")?;
            match a.unsigned_abs().bit_len() {
                // Only the parity of the exponent matters to -1, 0 and 1.
                0 | 1 => a.pow(if b.is_zero() { 0 } else { 2 - usize::from(b.bit(0)) }),
                bits => within_limit((bits - 1).saturating_mul(exponent)).map(|()| a.pow(exponent))?,
            }
        }
        Arith::And => a & b,
        Arith::Or => a | b,
        Arith::Xor => a ^ b,
        Arith::Shl => match count(b, "shift")? {
            _ if a.is_zero() => Int::ZERO,
            shift => within_limit(shift.saturating_add(a.bit_len())).map(|()| a << shift)?,
        },
        Arith::Shr => a >> count(b, "shift")?.min(a.bit_len() + 1),
        Arith::Min => a.min(b).clone(),
        Arith::Max => a.max(b).clone(),
        Arith::Gcd if a.is_zero() && b.is_zero() => Int::ZERO,
        Arith::Gcd => a.gcd(b).into(),
    })
}

fn floor_divide(a: &Int, b: &Int) -> Result<(Int, Int)> {
    if b.is_zero() {
        return Err(Error::invalid("division by zero"));
    }
    let (quotient, remainder) = a.div_rem(b);
    Ok(if remainder.is_zero() || remainder.sign() == b.sign() {
        (quotient, remainder)
    } else {
        (quotient - 1u8, remainder + b)
    })
}

fn count(n: &Int, what: &str) -> Result<usize> {
    if *n < Int::ZERO {
        return Err(Error::invalid(format!("negative {what}: {}", Value::from(n.clone()).abridged())));
    }
    Ok(usize::try_from(n).unwrap_or(usize::MAX))
}

fn within_limit(bits: usize) -> Result<()> {
    if bits > limits::INTEGER_BITS {
        return Err(Error::too_large(format!(
            "this number would have more than the limit of {} bits",
            limits::INTEGER_BITS
        )));
    }
    Ok(())
}
