#pragma once

#include "ui/pages/reading/readings_model.hpp"
#include "ui/state/context.hpp"

#include <QWidget>

namespace ti::ui {

/// Opens under a chip, with its other readings as live thumbnails. It takes no keys away, as a pop-up would.
class ReadingsDrawer : public QWidget {
public:
    /// `subject` gives the document that the commands are for, or null while the page is not in front.
    ReadingsDrawer(Context context, const std::function<Document*()>& subject);

    [[nodiscard]] ReadingsModel& model() { return m_model; }
    /// Closes it if it shows that already.
    void toggle(Document* document, ReadingsModel::Subject subject);

private:
    ReadingsModel m_model;
};

} // namespace ti::ui
