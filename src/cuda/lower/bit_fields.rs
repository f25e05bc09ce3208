//! Reading and writing bit-fields, and packed fields, which a GPU must take in aligned pieces.

use super::*;
use crate::cuda::typed::Bits;

/// The type in which the bits of a unit are moved about.
fn word_for(unit: Scalar, is_signed: bool) -> Scalar {
    match (unit.bank(), is_signed) {
        (Bank::Long, true) => Scalar::I64,
        (Bank::Long, false) => Scalar::U64,
        (_, true) => Scalar::I32,
        (_, false) => Scalar::U32,
    }
}

fn unit_at(place: Place, bits: Bits) -> Value {
    Value::new(Type::held_as(bits.unit), At::Memory(place))
}

impl Lowerer<'_> {
    fn shifted(
        &mut self,
        op: Arith,
        value: Value,
        word: Scalar,
        count: u32,
        span: Span,
    ) -> Result<Value> {
        let value = self.convert(value, Type::held_as(word), span)?;
        let operands = [self.operand(value), self.constant_operand(count.into())];
        Ok(if count == 0 {
            value
        } else {
            self.compute(op, word, &operands, span)
        })
    }

    fn read_packed(&mut self, place: Place, bits: Bits, ty: Type, span: Span) -> Result<Value> {
        let (scalar, bytes) = (self.scalar(ty), bits.unit.size());
        let word = word_for(scalar, false);
        let mut whole = self.convert(unit_at(place, bits), Type::held_as(word), span)?;
        for offset in (1..bits.units()).map(|unit| unit * bytes) {
            let piece = self.shifted(
                Arith::Shl,
                unit_at(place.moved(offset.into()), bits),
                word,
                8 * offset,
                span,
            )?;
            whole = self.binary(Arith::Or, word, whole, piece, span)?;
        }
        if scalar.is_float() {
            Ok(whole.typed(ty))
        } else {
            self.convert(whole, ty, span)
        }
    }

    fn write_packed(&mut self, place: Place, bits: Bits, value: Value, span: Span) -> Result<()> {
        let word = word_for(self.scalar(value.ty), false);
        for offset in (0..bits.units()).map(|unit| unit * bits.unit.size()) {
            let piece = self.shifted(
                Arith::Shr,
                value.typed(Type::held_as(word)),
                word,
                8 * offset,
                span,
            )?;
            self.write(unit_at(place.moved(offset.into()), bits), piece, span)?;
        }
        Ok(())
    }

    pub(super) fn read_bits(
        &mut self,
        place: Place,
        bits: Bits,
        ty: Type,
        span: Span,
    ) -> Result<Value> {
        if bits.is_packed() {
            return self.read_packed(place, bits, ty, span);
        }
        let word = word_for(bits.unit, bits.is_signed);
        let spare = 8 * word.size() - u32::from(bits.width);
        let raised = self.shifted(
            Arith::Shl,
            unit_at(place, bits),
            word,
            spare - u32::from(bits.shift),
            span,
        )?;
        let field = self.shifted(Arith::Shr, raised, word, spare, span)?;
        self.convert(field, ty, span)
    }

    pub(super) fn write_bits(
        &mut self,
        place: Place,
        bits: Bits,
        value: Value,
        span: Span,
    ) -> Result<()> {
        if bits.is_packed() {
            return self.write_packed(place, bits, value, span);
        }
        let (unit, word) = (unit_at(place, bits), word_for(bits.unit, false));
        let new = self.shifted(Arith::Shl, value, word, bits.shift.into(), span)?;
        let operands = [
            self.operand_as(unit, word, span)?,
            self.operand(new),
            self.constant_operand(bits.mask()),
        ];
        let merged = self.compute(Arith::InsertBits, word, &operands, span);
        self.write(unit, merged.typed(unit.ty), span).map(drop)
    }
}
