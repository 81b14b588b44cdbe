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
    /// It was sent from Python without a name, so it may be closed to make room for newer tensors.
    bool isUnnamed = false;
    bool isFromCpp = false;
    bool isLayer = false; ///< It was opened from a comparison of two models.
};

/// One open file and all that is known about it. Every read and scan runs in the background.
class Document : public QObject {
    Q_OBJECT
public:
    /// How the user wants the file to be read and checked.
    struct Request {
        DumpSpec dump;
        std::optional<std::string> key;
        InspectOptions options;
        std::optional<ShapeHint> shapeHint;
    };

    /// The result of reading and inspecting the file.
    struct Content : InspectedSample {
        SourcePtr source;
        const Entry* entry = nullptr;
        std::shared_ptr<const Tensor> tensor; ///< The tensor as it is stored, regardless of the chosen layout.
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
    /// Returns the outcome of one entry, or of the whole file for null. It is neutral until it is known.
    [[nodiscard]] Tone toneOf(const Entry* entry = nullptr) const;
    /// Returns the files that drawing this document reads.
    [[nodiscard]] Sources sources() const;
    /// Says why the content is out of date, and is empty if it is current.
    [[nodiscard]] const QString& staleness() const { return m_staleness; }

    void changeView(const std::function<void(ViewState&)>& change);
    /// Unlike `changeView`, this does not count as a choice of the user's.
    void showPredictions(std::shared_ptr<const ShownPredictions> predictions);
    void changeChoices(const std::function<void(Choices&)>& change);
    void changeOptions(const std::function<void(InspectOptions&)>& change);
    void selectEntry(const std::string& key);
    void setDump(const DumpSpec& dump);
    void setContract(std::shared_ptr<const Contract> contract);
    void setModel(ModelPtr model);
    /// Reads a headerless dump with this tensor's dtype and shape, if the file's size fits them.
    void useShapeHint(const Tensor& shapeHint);
    void replaceBytes(const Bytes& bytes);
    void reload();
    /// Reloads soon, if the file has really changed.
    void noticeChange();

signals:
    void contentChanged();
    void viewChanged();
    void tonesChanged();
    /// A reload found that the file has not changed.
    void foundUnchanged();
    /// A stale file has been read again.
    void recovered();
    /// Reading failed. Any earlier content stays, and the request is reset to the one that produced it.
    void failed(const QString& cause);

private:
    enum class FirstStep : std::uint8_t { Inspect, Load, Open, Reload };

    void update(FirstStep firstStep);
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
    /// A scan that waits until the current frame is drawn, so that the two do not compete for the cores.
    std::function<void()> m_afterFrame;
    EntryOutcomes m_outcomes;
    QString m_staleness;
    FirstStep m_firstStep = FirstStep::Open;
    Job m_job{Job::Pool::General, [this](const QString& cause) { fail(cause); }};
    QTimer m_reloadTimer;
    FileStamp m_polledStamp;
    /// If polling fails, the reload that follows reports the reason.
    Job m_pollJob{Job::Pool::General, [this](const QString&) { noticeChange(); }};
    QTimer m_pollTimer;
};

} // namespace ti::ui
