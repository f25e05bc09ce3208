//! From a scenario's `args` to what its kernels are given: numbers, buffers, and `__constant__` data.

use super::{Args, Launch, Scenario, data};
use crate::cuda::MAX_DEVICE_BYTES;
use crate::diagnostic::{Diagnostic, Limit, Result, bail, closest};
use crate::ir::{Input, Kernel, Region, Scalar, Space, Symbol, cell_of, pointer};
use crate::machine::Job;
use crate::words;
use serde_json::Value;
use std::rc::Rc;

/// A struct's field is given as `"m.width": 4`, or as `"m": {"width": 4}`.
pub fn find<'a>(args: &'a Args, name: &str) -> Option<&'a Value> {
    args.get(name).or_else(|| {
        name.rsplit_once('.')
            .and_then(|(whole, field)| find(args, whole)?.get(field))
    })
}

fn about(name: &str) -> impl Fn(Diagnostic) -> Diagnostic {
    move |error| error.prefixed(&format!("in the argument `{name}`: "))
}

/// The size and the first bytes of a buffer. An array keeps its own size, and the rest of it is zero.
fn contents(value: &Value, input: &Input, room: u64) -> Result<(u32, Vec<u8>)> {
    let (bytes, initial) = data::buffer(value, input.ty, input.record.as_deref(), room)?;
    match input.bytes {
        Some(most) if bytes > most => {
            bail!(
                None,
                "there are more numbers here than a `{}` holds", input.written_type;
                "give at most {}", input.length_of(most.into())
            )
        }
        fixed => Ok((fixed.unwrap_or(bytes), initial)),
    }
}

/// Makes the buffer that the pointers in `table` point into, each at a row of its own.
fn add_rows(
    input: &Input,
    table: &mut [u8],
    row_bytes: u64,
    room: u64,
    job: &mut Job,
) -> Result<()> {
    let start = pointer::to(job.regions().count());
    let mut bytes = 0;
    for index in 0..input.length_of(table.len() as u64) as u32 {
        let cell = cell_of(input.record.as_deref(), input.ty, index);
        if cell.is_pointer {
            table[cell.offset as usize..][..8].copy_from_slice(&(start + bytes).to_le_bytes());
            bytes += row_bytes.next_multiple_of(16);
        }
        if bytes > room {
            bail!(
                Limit::DeviceMemory => None,
                "with its rows, the device's data is over the limit of 64 MiB";
                "make them shorter"
            );
        }
    }
    let name = format!("{}[]", input.name);
    let element = Scalar::U32;
    job.buffers.push(Region {
        name,
        space: Space::Global,
        element,
        bytes: bytes as u32,
        initial: Vec::new(),
        record: None,
    });
    Ok(())
}

impl Scenario {
    pub fn given<'a>(&'a self, launch: &'a Launch, name: &str) -> Option<&'a Value> {
        find(&launch.args, name).or_else(|| find(&self.args, name))
    }

    /// A buffer is made when a launch first names it, and later launches share it.
    pub(super) fn argument(&self, launch: &Launch, input: &Input, job: &mut Job) -> Result<u64> {
        let own = self.given(launch, &input.name);
        if input.is_buffer && own.is_some_and(|value| value["null"] == true) {
            return Ok(0);
        }
        let name = own
            .and_then(|value| value.get("buffer")?.as_str())
            .unwrap_or(&input.name);
        let made = job.buffers.iter().position(|buffer| buffer.name == name);
        let index = match (self.given(launch, name), made) {
            (_, Some(index)) if input.is_buffer => index,
            (Some(value), _) if !input.is_buffer => {
                return data::bits(value, input.ty).map_err(about(name));
            }
            (Some(value), _) => {
                let on_device = job
                    .regions()
                    .filter(|region| matches!(region.space, Space::Global | Space::Constant));
                let room = MAX_DEVICE_BYTES
                    .saturating_sub(on_device.map(|region| u64::from(region.bytes)).sum());
                let (bytes, mut initial) = contents(value, input, room).map_err(about(name))?;
                if let Some(row_bytes) = value["row_bytes"].as_u64() {
                    initial.resize(bytes as usize, 0);
                    add_rows(
                        input,
                        &mut initial,
                        row_bytes,
                        room - u64::from(bytes).min(room),
                        job,
                    )
                    .map_err(about(name))?;
                }
                let name = name.into();
                let record = input.record.clone();
                job.buffers.push(Region {
                    name,
                    space: Space::Global,
                    element: input.ty,
                    bytes,
                    initial,
                    record,
                });
                job.buffers.len() - 1
            }
            (None, _) => {
                let example = if input.is_buffer {
                    "{\"length\": 32}"
                } else {
                    "1"
                };
                bail!(
                    input.span,
                    "the parameter `{}` has no argument", input.name;
                    "give it one in `args`, as in `\"{name}\": {example}`"
                );
            }
        };
        let offset = own
            .and_then(|value| value["offset"].as_u64())
            .map_or(0, |offset| offset.min(MAX_DEVICE_BYTES));
        Ok(pointer::to(job.program.regions.len() + index) + offset * u64::from(input.ty.size()))
    }

    /// Does what `cudaMemcpyToSymbol` would, before the first launch.
    pub(super) fn set_symbols(&self, job: &mut Job) -> Result<()> {
        let program = job.program.clone();
        for Symbol {
            input,
            region,
            offset,
            ..
        } in &program.symbols
        {
            let Some(value) = find(&self.args, &input.name) else {
                continue;
            };
            let bytes = match input.bytes {
                Some(length) => {
                    let (_, mut bytes) =
                        contents(value, input, MAX_DEVICE_BYTES).map_err(about(&input.name))?;
                    bytes.resize(length as usize, 0);
                    bytes
                }
                None => {
                    let size = if input.is_buffer {
                        8
                    } else {
                        input.ty.size() as usize
                    };
                    self.argument(&Launch::default(), input, job)?.to_le_bytes()[..size].to_vec()
                }
            };
            let initial = &mut Rc::make_mut(&mut job.program).regions[*region].initial;
            let start = *offset as usize;
            initial.resize(initial.len().max(start + bytes.len()), 0);
            initial[start..][..bytes.len()].copy_from_slice(&bytes);
        }
        Ok(())
    }
}

/// The first name, of this one and of its fields, that nothing has.
pub(super) fn stray(name: &str, value: &Value, known: &[&Input]) -> Option<String> {
    let has_fields = known.iter().any(|it| {
        it.name
            .strip_prefix(name)
            .is_some_and(|rest| rest.starts_with('.'))
    });
    match value.as_object() {
        Some(fields) if has_fields => fields
            .iter()
            .find_map(|(field, value)| stray(&format!("{name}.{field}"), value, known)),
        _ => known.iter().all(|it| it.name != name).then(|| name.into()),
    }
}

pub(super) fn inputs<'a>(kernel: &'a Kernel, symbols: &'a [Symbol]) -> Vec<&'a Input> {
    kernel
        .parameters
        .iter()
        .map(|it| &it.input)
        .chain(symbols.iter().map(|it| &it.input))
        .collect()
}

pub(super) fn check_names(args: &Args, kernel: &Kernel, symbols: &[Symbol]) -> Result<()> {
    let known = inputs(kernel, symbols);
    let Some(unknown) = args
        .iter()
        .find_map(|(name, value)| stray(name, value, &known))
    else {
        return Ok(());
    };
    let names = || known.iter().map(|input| input.name.as_str());
    let hint = match closest(&unknown, names()) {
        Some(near) => format!("did you mean `{near}`?"),
        None if known.is_empty() => "it takes none".into(),
        None => format!("it takes {}", words::code_list(names().take(24), "and")),
    };
    bail!(None, "`{}` has no parameter `{unknown}`", kernel.name; "{hint}")
}
