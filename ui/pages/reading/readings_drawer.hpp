#pragma once

#include "ui/pages/reading/readings_model.hpp"
#include "ui/state/context.hpp"

#include <QWidget>

namespace ti::ui {

/// Shows thumbnails of the other layouts, channel orders or recipes. It is not a pop-up, because that would block the
/// window's keys.
class ReadingsDrawer : public QWidget {
public:
    /// `subject` gives the document that the commands are for, or null while the page is not in front.
    ReadingsDrawer(Context context, const std::function<Document*()>& subject);

    [[nodiscard]] ReadingsModel& model() { return m_model; }
    /// Opens the drawer, or closes it if it already shows this subject.
    void toggle(Document* document, ReadingsModel::Subject subject);

private:
    ReadingsModel m_model;
};

} // namespace ti::ui
