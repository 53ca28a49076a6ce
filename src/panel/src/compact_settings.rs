//! Settings in a compact format, which can't carry values of unknown type: there they are JSON text.

use crate::Settings;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

pub fn serialize<S: Serializer>(settings: &Settings, serializer: S) -> Result<S::Ok, S::Error> {
    if serializer.is_human_readable() {
        return settings.serialize(serializer);
    }
    serializer.serialize_str(&serde_json::to_string(settings).map_err(ser::Error::custom)?)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Settings, D::Error> {
    if deserializer.is_human_readable() {
        return Settings::deserialize(deserializer);
    }
    serde_json::from_str(&String::deserialize(deserializer)?).map_err(de::Error::custom)
}
