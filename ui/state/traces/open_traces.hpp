#pragma once

#include "ui/state/document.hpp"

namespace ti::ui {

struct OpenTrace {
    Origin origin;
    Traced traced; ///< Its members are null until the trace has been analysed.
    /// Whether the script may be run without asking, because the user's own run sent the trace or they confirmed once.
    bool isTrusted = false;
    /// The script's arguments, including secrets, if the run itself sent the trace. They are never saved.
    QStringList arguments;
    IgnoredIds ignored; ///< Those that the user has chosen in the window. The trace may bring more.
    std::unique_ptr<Job> job;

    /// Returns the command that runs the script again, unless that needs a secret which the trace leaves out.
    [[nodiscard]] std::optional<Launch> launch() const;
};

/// The traces that are open, and the two that are being compared.
class OpenTraces : public QObject {
    Q_OBJECT
public:
    [[nodiscard]] const std::vector<std::unique_ptr<OpenTrace>>& all() const { return m_all; }
    /// Returns the selected trace, which in a comparison is B, or null if none is open.
    [[nodiscard]] OpenTrace* current() const { return m_current; }
    /// Returns A of a comparison, or null.
    [[nodiscard]] OpenTrace* reference() const { return m_reference; }
    /// It is unset until both traces have been analysed and compared.
    [[nodiscard]] const std::optional<ComparedTraces>& compared() const { return m_compared; }
    /// Returns the analysis of the current trace, or null until that is done.
    [[nodiscard]] const Trace* trace() const { return m_current != nullptr ? m_current->traced.trace.get() : nullptr; }

    /// Opens a trace. It replaces an open trace from the same file, or one that was sent under the same name.
    OpenTrace& open(const Origin& origin, bool isTrusted = false, const QStringList& arguments = {});
    void select(OpenTrace& trace) { show(nullptr, &trace); }
    void compare(OpenTrace& a, OpenTrace& b) { show(&a, &b); }
    void close(const OpenTrace& trace);
    void closeAll();
    /// Runs the current one's script, and shows the new trace in its place. The file of the old one is left as it is.
    void runAgain();
    /// Analyses the current trace again, with these findings marked as intended.
    void setIgnored(const IgnoredIds& ignored);

signals:
    void changed();
    void opened(const QString& path);
    /// The cause is empty if the user cancelled.
    void failed(const QString& cause);
    /// A newer run has taken the place of the trace in these bytes.
    void superseded(const ti::Bytes& bytes);
    void ranAgain(const QString& name);

private:
    void show(OpenTrace* reference, OpenTrace* current);
    void take(OpenTrace& trace, const Traced& traced);
    void startComparison();

    std::vector<std::unique_ptr<OpenTrace>> m_all;
    OpenTrace* m_current = nullptr;
    OpenTrace* m_reference = nullptr;
    std::optional<ComparedTraces> m_compared;
    Job m_compareJob{Job::Pool::General, [this](const QString& cause) {
                         show(nullptr, m_current);
                         emit failed(cause);
                     }};
};

} // namespace ti::ui
