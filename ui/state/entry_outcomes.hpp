#pragma once

#include "core/inspector/results.hpp"
#include "ui/jobs/job.hpp"
#include "ui/scenes/tone.hpp"

#include <map>
#include <set>

namespace ti::ui {

/// The outcome of each entry of one file. Those that the user has not opened are inspected in the background.
class EntryOutcomes : public QObject {
    Q_OBJECT
public:
    /// Takes the outcome of the entry that is open, and for a new source starts on the others.
    void take(const InspectedSample& inspected);
    /// Neutral until it is known.
    [[nodiscard]] Tone of(const Entry& entry) const;
    [[nodiscard]] Tone worst() const;

signals:
    void changed();

private:
    using Tones = std::map<const Entry*, Tone>;

    /// Each finding marks the entry that it is about.
    void takeFindings(const Inspection& inspection, const Entry* open);

    SourcePtr m_source;
    IgnoredIds m_ignored;
    bool m_started = false;
    Tones m_opened;
    Tones m_inspected;
    std::set<std::string> m_failingRules;
    /// The entries keep their neutral mark, and opening one says what is wrong with it.
    Job m_job{Job::Pool::General, [](const QString&) {}};
};

} // namespace ti::ui
