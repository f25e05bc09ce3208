//! The followed warp's latest read of one buffer, as lanes that fall into sectors or banks.

use super::{Trips, pattern};
use crate::diagnostic::Result;
use crate::figure::drawing::Drawing;
use crate::figure::{Bound, access};
use crate::trace::Moment;
use crate::trace::traffic::Errand;

pub fn draw(moment: &Moment, buffer: &str, hides_future: bool) -> Result<Drawing> {
    let job = moment.trace.job();
    let region = Bound::find(moment, buffer)?.region;
    let trips = Trips::of(moment, hides_future)?;
    let read = trips.shown(|trip| trip.region == Some(region) && trip.errand == Errand::Load);
    Ok(match read.and_then(|trip| pattern(job, trip)) {
        Some(pattern) => access::drawing(&pattern, job),
        None => access::awaited(region, job),
    })
}
