//! Decides about Windows' own switches for screensavers. It knows no registry, so it is tested on every system.

use std::time::Duration;

const USUAL_SECONDS: u32 = 300;
const POLICY: &str = "a policy of your organisation";

/// Each is none where the registry has no such value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Activation {
    pub is_on: Option<bool>,
    pub seconds: Option<u32>,
}

impl Activation {
    /// What installing makes of it. A waiting time that the user has chosen stays, unless `after` is given.
    pub fn switched_on(self, after: Option<Duration>) -> Self {
        let chosen = after.map(|after| after.as_secs() as u32).or(self.seconds.filter(|&seconds| seconds > 0));
        Self { is_on: Some(true), seconds: chosen.or(Some(USUAL_SECONDS)) }
    }

    /// Goes back from what was `installed` to what was there `before`, except where the user has changed it since.
    pub fn undone(self, before: Self, installed: Self) -> Self {
        Self {
            is_on: if self.is_on == installed.is_on { before.is_on } else { self.is_on },
            seconds: if self.seconds == installed.seconds { before.seconds } else { self.seconds },
        }
    }

    /// Why the saver will not start, as steps to take. `forced_saver` is the one that the policy names.
    pub fn obstacles(self, policy: Self, forced_saver: Option<&str>) -> Vec<String> {
        let by_policy = |what: &str| format!("{POLICY} {what}: ask its administrator");
        let by_user = |what: &str| format!("{what}: run `snowhill install` again");
        let switch = match (policy.is_on, self.is_on) {
            (Some(false), _) => Some(by_policy("switches screensavers off")),
            (None, None | Some(false)) => Some(by_user("screensavers are switched off")),
            _ => None,
        };
        let time = match (policy.seconds, self.seconds) {
            (Some(0), _) => Some(by_policy("gives screensavers no waiting time")),
            (None, None | Some(0)) => Some(by_user("the screensaver has no waiting time")),
            _ => None,
        };
        let other = forced_saver.filter(|saver| !saver.to_lowercase().ends_with("snowhill.scr"));
        [switch, time, other.map(|saver| by_policy(&format!("chooses {saver}")))].into_iter().flatten().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOTHING: Activation = Activation { is_on: None, seconds: None };
    const OFF: Activation = Activation { is_on: Some(false), seconds: Some(600) };

    #[test]
    fn installing_switches_it_on_and_uninstalling_keeps_later_choices() {
        assert_eq!([NOTHING, OFF].map(|before| before.switched_on(None).seconds), [Some(300), Some(600)]);
        let installed = OFF.switched_on(Some(Duration::from_secs(90)));
        assert_eq!(installed, Activation { is_on: Some(true), seconds: Some(90) });
        assert_eq!(installed.undone(OFF, installed), OFF);
        assert_eq!(
            Activation { seconds: Some(60), ..installed }.undone(OFF, installed),
            Activation { seconds: Some(60), ..OFF }
        );
    }

    #[test]
    fn a_policy_wins_over_the_users_own_switches() {
        let on = NOTHING.switched_on(None);
        assert!(on.obstacles(NOTHING, None).is_empty() && NOTHING.obstacles(on, Some(r"C:\Snowhill.SCR")).is_empty());
        assert_eq!(NOTHING.obstacles(NOTHING, None).len(), 2);
        let blamed = on.obstacles(OFF, Some("corporate.scr"));
        assert!(blamed.len() == 2 && blamed.iter().all(|step| step.starts_with(POLICY)), "{blamed:?}");
    }
}
