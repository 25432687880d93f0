//! Functions whose results differ from run to run, and so are unknown until apply.

use base64::Engine;
use base64::engine::{GeneralPurpose, general_purpose::NO_PAD};
use sha2::{Digest, Sha256};

use super::fault::Result;
use super::signature::Shape::Text;
use super::signature::{number, string};
use super::timestamp::Timestamp;
use super::{Call, Function, Phase};
use crate::message;
use crate::value::{Cause, Origin, Type, Value};

pub const FUNCTIONS: &[Function] = &[
    Function::new("bcrypt", &[string("text"), number("cost")], Text, |call| at_apply(call, bcrypt))
        .variadic(),
    Function::new("plantimestamp", &[], Text, |call| match call.context.phase {
        Phase::Validate => call.pending(),
        _ => now(call),
    })
    .nullable()
    .only_while(|phase| phase != Phase::Console),
    Function::new("timestamp", &[], Text, |call| at_apply(call, now)),
    Function::new("uuid", &[], Text, |call| {
        at_apply(call, |call| Ok(uuid::Uuid::from_bytes(draw(call)).to_string().into()))
    }),
];

fn at_apply(call: &Call, body: fn(&Call) -> Result<Value>) -> Result<Value> {
    if matches!(call.context.phase, Phase::Apply | Phase::Console) {
        return body(call);
    }
    let cause = Cause::Function(call.function.name.into());
    Ok(Value::unknown(Type::String, Origin::after_apply(cause)))
}

fn now(call: &Call) -> Result<Value> {
    Ok(Timestamp::at_unix(call.context.now).to_string().into())
}

/// Bytes that look random, and follow from the seed.
fn draw(call: &Call) -> [u8; 16] {
    let source = [call.context.seed, call.context.next_draw()].map(u64::to_le_bytes);
    let digest = Sha256::digest(source.as_flattened());
    std::array::from_fn(|at| digest[at])
}

fn bcrypt(call: &Call) -> Result<Value> {
    const USUAL_COST: u32 = 10;
    const LONGEST_KEY: usize = 72;
    const STEPS_PER_ROUND: usize = 500;
    let cost = match call.arguments.len() {
        1 => USUAL_COST,
        2 => match call.whole(1)? {
            ..4 => USUAL_COST,
            cost @ 4..=31 => cost as u32,
            _ => return Err(message!("bcrypt-cost").into()),
        },
        _ => return Err(message!("takes-at-most", most = 2_usize).into()),
    };
    if call.text(0).len() > LONGEST_KEY {
        return Err(message!("bcrypt-too-long", limit = LONGEST_KEY).into());
    }
    call.charge(STEPS_PER_ROUND.saturating_mul(1 << cost))?;
    let key: Vec<u8> = call.text(0).bytes().chain([0]).take(LONGEST_KEY).collect();
    let salt = draw(call);
    let hash = bcrypt::bcrypt(cost, salt, &key);
    let base64 = GeneralPurpose::new(&base64::alphabet::BCRYPT, NO_PAD);
    Ok(format!("$2a${cost:02}${}{}", base64.encode(salt), base64.encode(&hash[..23])).into())
}
