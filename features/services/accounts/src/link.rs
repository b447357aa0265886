//! What the two halves say to each other. A client asks one thing at a time, and gets one answer.

use crate::refusal::Refusal;
use keel_contracts::{prelude::*, topics::ui::SecretHandle};
use online_contracts::Account;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// A password, and the same typed again.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct NewPassword(pub SecretHandle, pub SecretHandle);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(request = "accounts.ask", private)]
pub struct Ask {
    pub wish: Wish,
    /// Whether to be given a token, if this ends in signing in.
    pub stays: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub enum Wish {
    Register {
        name: String,
        password: NewPassword,
        invite: String,
    },
    SignIn {
        name: String,
        password: SecretHandle,
    },
    /// A token, and Discord's refresh token if one was kept with it.
    Resume(SecretHandle, Option<SecretHandle>),
    Redeem {
        name: String,
        code: SecretHandle,
        password: NewPassword,
    },
    /// An authorization code. It signs in, or links if the client already has.
    Discord(SecretHandle),
    /// Answers [`Step::Naming`].
    Name {
        name: String,
        invite: String,
    },
    /// Answers [`Step::Challenged`].
    Code(String),
    /// Gives up either of those.
    StartOver,
    ChangePassword {
        old: Option<SecretHandle>,
        new: NewPassword,
    },
    BeginTotp(SecretHandle),
    ConfirmTotp(String),
    EndTotp(String),
    Unlink,
    SignOutOthers,
    LogOut,
}

/// Where one client stands. It comes on joining, with each change, and with each answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "accounts.word", down, live)]
pub struct Word {
    pub door: Door,
    pub answer: Option<Result<Grant, Refusal>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Door {
    pub step: Step,
    pub needs_invite: bool,
    pub min_password_chars: u32,
    pub discord: Option<DiscordApp>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub enum Step {
    Out,
    /// The password was right, and a TOTP code must follow.
    Challenged,
    /// A Discord user of this name is new here, and must choose a name or give the invite code.
    Naming(String),
    Waiting(Hold),
    In(Profile),
}

/// Why a client that has signed in does not have its records yet.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub enum Hold {
    Loading,
    Elsewhere,
    Unavailable,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Profile {
    pub account: Account,
    pub has_password: bool,
    pub has_totp: bool,
    /// The linked user's name.
    pub discord: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct DiscordApp {
    pub client_id: u64,
    pub redirect_port: u16,
}

impl DiscordApp {
    pub fn redirect_uri(self) -> String {
        format!("http://127.0.0.1:{}/callback", self.redirect_port)
    }
}

/// What was done.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub enum Grant {
    /// The [`Step`] or the [`Aside`] says what comes next.
    Onward,
    PasswordChanged,
    TotpOn,
    TotpOff,
    Linked,
    Unlinked,
    OthersSignedOut,
    LoggedOut,
}

/// The part of a [`Word`] that no recording may have.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "accounts.aside", down, live, private)]
pub struct Aside {
    /// For a player on the server's own computer to pass on.
    pub invite_code: Option<String>,
    /// The TOTP key that waits to be confirmed, in Base32.
    pub totp_key: Option<String>,
}

/// The label of a client's token in its keyring.
pub const TOKEN_LABEL: &str = "sign-in";
/// That of Discord's refresh token, which is of no use without the server's secret.
pub const DISCORD_LABEL: &str = "discord-refresh";

/// Text as part of a URL.
pub fn escaped(text: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    utf8_percent_encode(text, RESERVED).to_string()
}
