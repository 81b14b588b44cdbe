#pragma once

#include "ui/state/context.hpp"
#include "ui/widgets/text/label.hpp"

namespace ti::ui {

/// The values under the cursor or a short message, and the progress of long work.
class StatusBar : public QWidget {
public:
    explicit StatusBar(Context context);

private:
    void followActivity(const Commands& commands);

    Label* m_readout = new Label({}, TextStyle::Mono, TextColour::Quiet, Label::Fit::Elide);
    Label* m_message = new Label({}, TextStyle::Small, TextColour::Text, Label::Fit::Elide);
};

} // namespace ti::ui
