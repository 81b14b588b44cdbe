#pragma once

#include "core/inspector/inspector.hpp"
#include "ui/jobs/job.hpp"
#include "ui/state/entry_outcomes.hpp"
#include "ui/state/view_state.hpp"

#include <QTimer>

namespace ti::ui {

/// Where a document's bytes come from: a file, or memory for what was pasted, sent or bundled.
struct Origin {
    QString name;
    QString path;
    std::optional<Bytes> bytes;
    bool passing = false; ///< Sent with no name, so that later ones may push it out.
    bool isFromCpp = false;
};

/// One open file and all that is known about it. Every read and scan runs in the background.
class Document : public QObject {
    Q_OBJECT
public:
    /// What the user asked for.
    struct Request {
        DumpSpec dump;
        std::optional<std::string> key;
        InspectOptions options;
        std::optional<ShapeHint> shapeHint;
    };

    /// What came of it.
    struct Content : InspectedSample {
        SourcePtr source;
        const Entry* entry = nullptr;
        std::shared_ptr<const Tensor> tensor; ///< As stored, whatever reading is chosen.
        FileStamp stamp;
    };

    Document(Origin origin, Request request, QObject* parent);

    [[nodiscard]] const Origin& origin() const { return m_origin; }
    [[nodiscard]] const Request& request() const { return m_request; }
    [[nodiscard]] const Content& content() const { return m_content; }
    [[nodiscard]] const Inspection* inspection() const { return m_content.inspection.get(); }
    [[nodiscard]] bool hasImage() const { return inspection() != nullptr && inspection()->tensor.size() > 0; }
    [[nodiscard]] const ViewState& view() const { return m_view; }
    [[nodiscard]] bool busy() const { return m_job.running() || m_afterFrame; }
    /// Until the user changes the view, it follows the content and shows its problem.
    [[nodiscard]] bool viewIsUntouched() const { return m_viewIsUntouched; }
    /// Of one entry, or with null of the whole file. Neutral until it is known.
    [[nodiscard]] Tone toneOf(const Entry* entry = nullptr) const;
    /// What drawing it reads.
    [[nodiscard]] Sources sources() const;
    /// Why what is shown is no longer what the file holds; empty if it is.
    [[nodiscard]] const QString& staleness() const { return m_staleness; }

    void changeView(const std::function<void(ViewState&)>& change);
    void changeChoices(const std::function<void(Choices&)>& change);
    void changeOptions(const std::function<void(InspectOptions&)>& change);
    void selectEntry(const std::string& key);
    void setDump(const DumpSpec& dump);
    void setContract(std::shared_ptr<const Contract> contract);
    void setModel(ModelPtr model);
    /// Lets a guessed dump take this tensor's dtype and shape if its size fits.
    void borrowFrom(const Tensor& shapeHint);
    void replaceBytes(const Bytes& bytes);
    void reload();
    /// Reloads soon, if the file has really changed.
    void noticeChange();

signals:
    void contentChanged();
    void viewChanged();
    void tonesChanged();
    /// A reload has ended with nothing new.
    void foundUnchanged();
    /// A stale file has been read again.
    void recovered();
    /// With content already shown, that stays, and the request goes back to the one that made it.
    void failed(const QString& cause);

private:
    enum class Depth : std::uint8_t { Inspect, Load, Open, Reload };

    void update(Depth depth);
    void poll();
    void resumeUnlessDrawing();
    void inspectFully(const Content& loaded);
    void accept(const Content& content);
    void fail(const QString& cause);

    Origin m_origin;
    Request m_request;
    Request m_lastGoodRequest;
    Content m_content;
    ViewState m_view;
    bool m_viewIsUntouched = true;
    std::function<void()> m_afterFrame; ///< A scan, which would take the cores from a frame that is on its way.
    EntryOutcomes m_outcomes;
    QString m_staleness;
    Depth m_depth = Depth::Open;
    Job m_job{Job::Lane::Files, [this](const QString& cause) { fail(cause); }};
    QTimer m_reloadTimer;
    FileStamp m_polledStamp;
    /// If looking fails, reloading will say why.
    Job m_pollJob{Job::Lane::Files, [this](const QString&) { noticeChange(); }};
    QTimer m_pollTimer;
};

} // namespace ti::ui
