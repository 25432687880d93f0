//! Functions of IP address ranges.

use std::fmt::{self, Display};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::call::string_list;
use super::fault::{Blame, Result};
use super::signature::Shape::{Bool, List, Text};
use super::signature::{number, string};
use super::{Call, Function};
use crate::dialect::Difference;
use crate::message;
use crate::value::Value;

pub const FUNCTIONS: &[Function] = &[
    Function::new(
        "cidrcontains",
        &[string("prefix"), string("address_or_prefix")],
        Bool,
        cidrcontains,
    )
    .nullable()
    .only(Difference::CidrContains),
    Function::new("cidrhost", &[string("prefix"), number("hostnum")], Text, cidrhost),
    Function::new("cidrnetmask", &[string("prefix")], Text, cidrnetmask),
    Function::new(
        "cidrsubnet",
        &[string("prefix"), number("newbits"), number("netnum")],
        Text,
        cidrsubnet,
    ),
    Function::new("cidrsubnets", &[string("prefix"), number("newbits")], List(&Text), cidrsubnets)
        .variadic(),
];

/// A range of addresses, or one address.
#[derive(Clone, Copy)]
struct Network {
    first: u128,
    length: u32,
    /// Bits in an address: 32 or 128.
    width: u32,
}

fn ones(count: u32) -> u128 {
    u128::MAX.checked_shr(128 - count).unwrap_or(0)
}

impl Network {
    /// Leading zeros are allowed, and do not mean octal.
    fn address(text: &str) -> Option<Self> {
        let mut plain = String::new();
        for part in text.split_inclusive(['.', ':']) {
            let rest = part.trim_start_matches('0');
            let was_zero = rest != part && !rest.starts_with(|c: char| c.is_ascii_hexdigit());
            plain.extend([if was_zero { "0" } else { "" }, rest]);
        }
        Some(match plain.parse().ok()? {
            IpAddr::V4(address) => Self { first: address.to_bits().into(), length: 32, width: 32 },
            IpAddr::V6(address) => Self { first: address.to_bits(), length: 128, width: 128 },
        })
    }

    fn prefix(text: &str) -> Option<Self> {
        let (address, length) =
            text.split_once('/').filter(|(_, length)| !length.starts_with('+'))?;
        let address = Self::address(address)?;
        let length = length.parse().ok().filter(|length| *length <= address.width)?;
        Some(Self { first: address.first & !ones(address.width - length), length, ..address })
    }

    fn of(call: &Call, position: usize) -> Result<Self> {
        let text = call.text(position);
        Ok(Self::prefix(text).ok_or_else(|| message!("cidr-malformed", text = call.shown(text)))?)
    }

    fn last(self) -> u128 {
        self.first | ones(self.width - self.length)
    }

    /// The real tools take `::ffff:a.b.c.d` for the IPv4 address inside it.
    fn unmapped(self) -> Self {
        if self.first >> 32 != 0xffff {
            return self;
        }
        Self { first: self.first & ones(32), length: self.length.saturating_sub(96), width: 32 }
    }

    fn first_address(self) -> IpAddr {
        match self.unmapped() {
            Self { first, width: 32, .. } => Ipv4Addr::from_bits(first as u32).into(),
            Self { first, .. } => Ipv6Addr::from_bits(first).into(),
        }
    }

    /// Sets the bits of `number`, ending at bit `length`. A negative number garbles the address
    /// here just as it does in the real tools.
    fn numbered(self, number: &BigInt, length: u32) -> Option<Self> {
        let bits = BigInt::from(self.first) | number << (self.width - length);
        let first = bits.magnitude().to_u128().filter(|first| *first <= ones(self.width))?;
        Some(Self { first, length, ..self })
    }

    fn extended_length(self, new_bits: i64) -> Result<u32> {
        let length = u32::try_from(new_bits.saturating_add(self.length.into())).ok();
        let room = (self.width - self.length) as usize;
        Ok(length
            .filter(|length| *length <= self.width)
            .ok_or(message!("cidr-too-long", room = room))?)
    }
}

impl Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.first_address(), self.unmapped().length)
    }
}

fn integer(call: &Call, position: usize) -> Result<BigInt> {
    call.number(position).to_bigint().ok_or_else(|| call.not_whole(position))
}

fn cidrhost(call: &Call) -> Result<Value> {
    let (mut host, network) = (integer(call, 1)?, Network::of(call, 0)?);
    let count = BigInt::from(1) << (network.width - network.length);
    if host.is_negative() {
        host += &count;
    }
    let address = (!host.is_negative() && host < count)
        .then(|| network.numbered(&host, network.unmapped().width))
        .flatten()
        .ok_or_else(|| message!("cidr-no-such-host", count = count.to_string()))?;
    Ok(address.first_address().to_string().into())
}

fn cidrnetmask(call: &Call) -> Result<Value> {
    let network = Network::of(call, 0)?;
    if network.unmapped().width != 32 {
        return Err(message!("cidr-no-netmask").into());
    }
    let mask =
        Network { first: ones(network.width) ^ ones(network.width - network.length), ..network };
    Ok(mask.first_address().to_string().into())
}

fn cidrsubnet(call: &Call) -> Result<Value> {
    let (new_bits, number, network) = (call.whole(1)?, integer(call, 2)?, Network::of(call, 0)?);
    let length = network.extended_length(new_bits)?;
    // The real tools check only the low 64 bits of the number.
    let highest = ones(u32::try_from(new_bits).unwrap_or(64).min(64));
    let fits = u128::from(number.iter_u64_digits().next().unwrap_or(0)) <= highest;
    let subnet = network.numbered(&number, length).filter(|_| fits);
    let subnet =
        subnet.ok_or_else(|| message!("cidr-no-such-subnet", highest = highest.to_string()))?;
    Ok(subnet.to_string().into())
}

fn cidrsubnets(call: &Call) -> Result<Value> {
    let network = Network::of(call, 0).blame(0)?;
    // The real tools find no room in a range that starts at zero, or in a mapped one.
    let has_room = network.first != 0 && network.unmapped().width == network.width;
    let mut free = has_room.then_some(network.first);
    let mut subnets = Vec::new();
    for position in 1..call.arguments.len() {
        let new_bits = call.whole(position).blame(position)?;
        if !(1..=32).contains(&new_bits) {
            return Err(message!("cidr-new-bits")).blame(position);
        }
        let length = network.extended_length(new_bits).blame(position)?;
        let first =
            free.and_then(|free| free.checked_next_multiple_of(ones(network.width - length) + 1));
        let first = first.filter(|first| *first <= network.last()).ok_or(message!("cidr-full"));
        let subnet = Network { first: first.blame(position)?, length, ..network };
        free = subnet.last().checked_add(1);
        subnets.push(subnet.to_string());
    }
    Ok(string_list(subnets))
}

fn cidrcontains(call: &Call) -> Result<Value> {
    let outer = Network::of(call, 0)?.unmapped();
    let inner = Network::address(call.text(1)).map_or_else(|| Network::of(call, 1), Ok)?.unmapped();
    if outer.width != inner.width {
        return Err(message!("cidr-families").into());
    }
    Ok((outer.first <= inner.first && inner.last() <= outer.last()).into())
}
