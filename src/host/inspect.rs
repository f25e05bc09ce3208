//! The host's calls and variables, as text. Looking changes nothing, and finds no fault.

use super::interpreter::Interpreter;
use super::value::{SET, UNSET, Value};
use super::world::World;
use crate::bytecode::{Form, Variable};
use crate::diagnostic::Span;
use crate::ir::Scalar;
use crate::words;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

const MOST_FRAMES: usize = 12;
/// Of one variable.
const MOST_NUMBERS: usize = 12;
const MOST_CHARACTERS: u64 = 60;
const NOT_SET: &str = "not set";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrameView {
    pub function: String,
    pub span: Span,
    pub variables: Vec<VariableView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VariableView {
    pub name: String,
    pub written_type: String,
    pub value: String,
}

pub fn frames(interpreter: &Interpreter) -> Vec<FrameView> {
    let world = &interpreter.world;
    let executable = &world.executable;
    let mut views = Vec::new();
    let mut next_pc = world.pc;
    for frame in world.frames.iter().rev() {
        let pc = std::mem::replace(&mut next_pc, frame.called_at);
        let site = executable.sites[pc as usize];
        let Some(span) = site.begins.or(site.span) else {
            continue;
        };
        let mut variables = Vec::new();
        for variable in &executable.routine(frame.function).variables {
            if variable.scope.contains(&pc) {
                let held = interpreter.registers[frame.index(variable.register)];
                variables.push(view_of(world, variable, held));
            }
        }
        views.push(FrameView {
            function: executable.functions[frame.function as usize].name.clone(),
            span,
            variables,
        });
        if views.len() == MOST_FRAMES {
            break;
        }
    }
    views
}

fn view_of(world: &World, variable: &Variable, held: Value) -> VariableView {
    let value = if held.unset_since().is_some() {
        NOT_SET.into()
    } else if variable.is_in_memory {
        object_text(world, &variable.form, held.bits, &mut { MOST_NUMBERS })
    } else {
        number_text(world, &variable.form, held.bits)
    };
    VariableView {
        name: variable.name.clone(),
        written_type: variable.written_type.clone(),
        value,
    }
}

fn number_text(world: &World, form: &Form, bits: u64) -> String {
    match form {
        Form::Number(Scalar::Bool) => (bits != 0).to_string(),
        Form::Number(ty) => ty.show(ty.normalize(bits)),
        _ if bits == 0 => "null".into(),
        _ if world.memory.block(bits).is_none() && !world.is_gpus(bits) => format!("{bits:#x}"),
        _ if let Some(text) = world.gpu.describe_pointer(bits) => format!("→ {text}"),
        _ => format!("→ {}", world.describe(bits).replace('`', "")),
    }
}

/// Shows up to `left` numbers.
fn object_text(world: &World, form: &Form, address: u64, left: &mut usize) -> String {
    let mut parts = Vec::new();
    let count = match form {
        Form::Number(_) | Form::Pointer => {
            *left = left.saturating_sub(1);
            return cell_text(world, form, address);
        }
        Form::Elements { element, stride } => {
            return elements_text(world, element, *stride, address, left);
        }
        Form::Array { length, .. } => *length as usize,
        Form::Struct(fields) => fields.len(),
    };
    for index in 0..count {
        if *left == 0 || index == MOST_NUMBERS {
            parts.push("…".into());
            break;
        }
        match form {
            Form::Array {
                element, stride, ..
            } => {
                let at = address.wrapping_add(index as u64 * u64::from(*stride));
                parts.push(object_text(world, element, at, left));
            }
            Form::Struct(fields) => {
                let (name, offset, field) = &fields[index];
                let at = address.wrapping_add((*offset).into());
                parts.push(format!("{name}: {}", object_text(world, field, at, left)));
            }
            Form::Number(_) | Form::Pointer | Form::Elements { .. } => {}
        }
    }
    format!("{{{}}}", words::commas(parts))
}

fn elements_text(
    world: &World,
    element: &Rc<Form>,
    stride: u32,
    address: u64,
    left: &mut usize,
) -> String {
    let header = [address, address.wrapping_add(8)].map(|at| cell_bits(world, at, 8));
    let [Ok(first), Ok(length)] = header else {
        return NOT_SET.into();
    };
    if let Form::Number(Scalar::I8) = **element
        && let Some((bytes, _)) = world.memory.get(first, length.min(MOST_CHARACTERS))
    {
        *left = left.saturating_sub(1);
        let more = if length > MOST_CHARACTERS { "…" } else { "" };
        return format!("{:?}{more}", String::from_utf8_lossy(bytes));
    }
    let array = Form::Array {
        element: element.clone(),
        stride,
        length: length.min(u32::MAX.into()) as u32,
    };
    let shown = object_text(world, &array, first, left);
    format!("{shown} (size {})", words::grouped(length))
}

fn cell_text(world: &World, form: &Form, address: u64) -> String {
    let size = match form {
        Form::Number(ty) => ty.size() as usize,
        _ => 8,
    };
    match cell_bits(world, address, size) {
        Ok(bits) => number_text(world, form, bits),
        Err(why_not) => why_not.into(),
    }
}

fn cell_bits(world: &World, address: u64, size: usize) -> Result<u64, &'static str> {
    let mut bytes = [0; 8];
    let mut marks = [SET; 8];
    if let Some(found) = world.memory.get(address, size as u64) {
        bytes[..size].copy_from_slice(found.0);
        marks[..size].copy_from_slice(found.1);
    } else if !world
        .gpu
        .peek(address, &mut bytes[..size], &mut marks[..size])
    {
        return Err("out of reach");
    }
    if marks.contains(&UNSET) {
        return Err(NOT_SET);
    }
    Ok(u64::from_le_bytes(bytes))
}
