#pragma once

#include "ui/state/document.hpp"

namespace ti::ui {

struct OpenTrace {
    Origin origin;
    Traced traced; ///< Null until it has been judged.
    /// Whether its script may be run without asking: it came from a run of the user's, or they have agreed once.
    bool isTrusted = false;
    /// Its script's own, secrets included, if it was sent by the run itself. They are never saved.
    QStringList arguments;
    std::unique_ptr<Job> job;

    /// How to run its script again. Nothing if that takes a secret which the trace leaves out.
    [[nodiscard]] std::optional<Launch> launch() const;
};

/// The traces that are open, and the two that are being compared.
class OpenTraces : public QObject {
    Q_OBJECT
public:
    [[nodiscard]] const std::vector<std::unique_ptr<OpenTrace>>& all() const { return m_all; }
    /// Null if none is open. In a comparison it is B.
    [[nodiscard]] OpenTrace* current() const { return m_current; }
    /// A; null unless two are compared.
    [[nodiscard]] OpenTrace* reference() const { return m_reference; }
    /// Nothing until both have been judged and compared.
    [[nodiscard]] const std::optional<ComparedTraces>& compared() const { return m_compared; }
    /// The current one's; null until it has been judged.
    [[nodiscard]] const Trace* trace() const { return m_current != nullptr ? m_current->traced.trace.get() : nullptr; }

    /// It takes the place of one from the same file, or of one that was sent under the same name.
    OpenTrace& open(const Origin& origin, bool isTrusted = false, const QStringList& arguments = {});
    void select(OpenTrace& trace) { show(nullptr, &trace); }
    void compare(OpenTrace& a, OpenTrace& b) { show(&a, &b); }
    void close(const OpenTrace& trace);
    void closeAll();
    /// Runs the current one's script, and shows the new trace in its place. The file of the old one is left as it is.
    void runAgain();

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
    void part();

    std::vector<std::unique_ptr<OpenTrace>> m_all;
    OpenTrace* m_current = nullptr;
    OpenTrace* m_reference = nullptr;
    std::optional<ComparedTraces> m_compared;
    Job m_partJob{Job::Lane::Files, [this](const QString& cause) {
                      show(nullptr, m_current);
                      emit failed(cause);
                  }};
};

} // namespace ti::ui
