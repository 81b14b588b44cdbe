#include "ui/pages/welcome/welcome_page.hpp"

#include "ui/pages/welcome/gallery_model.hpp"
#include "ui/widgets/controls/button.hpp"
#include "ui/widgets/images/tile_view.hpp"
#include "ui/widgets/layout/boxes.hpp"
#include "ui/widgets/text/label.hpp"

namespace ti::ui {

WelcomePage::WelcomePage(Context context) {
    const auto centred = [](const QString& text, TextStyle textStyle, TextColour textColour) {
        auto* label = new Label(text, textStyle, textColour);
        label->setAlignment(Qt::AlignCenter);
        return label;
    };
    const auto button = [&](Command command, const QString& text, Button::Look look = Button::Look::Chip) {
        auto* made = new Button(context.commands[command], text, look);
        made->setFixedHeight(kControlHeight);
        return made;
    };
    QVBoxLayout* invitation = column(
        {nullptr, centred(tr("Drop a tensor, an image or a model here"), TextStyle::Title, TextColour::Text),
         centred(tr("It takes .npy, .npz, .pt, .safetensors, ONNX, TFLite, raw dumps and images.\n"
                    "Drop two tensors to compare them, a model or a contract to check them, or a dataset to audit it.\n"
                    "To find the line that breaks an image, run: python -m tensor_inspector script.py"),
                 TextStyle::Body, TextColour::Quiet),
         widgetWith(
             row({nullptr, button(Command::Open, tr("Open..."), Button::Look::Primary),
                  button(Command::Paste, tr("Paste")), button(Command::Audit, tr("Audit a dataset...")), nullptr})),
         nullptr},
        kUnit * 3 / 2);
    invitation->setContentsMargins(kMargin, kMargin, kMargin, kMargin);
    auto* gallery = named("samples", new TileView(TileView::Flow::Grid, tr("Samples")));
    gallery->setTiles(galleryTiles());
    QVBoxLayout* samples = column(
        {centred(tr("Or try a sample, shown here as its model would see it"), TextStyle::Strong, TextColour::Text),
         gallery},
        0);
    samples->setContentsMargins(kMargin, 3 * kUnit, kMargin, kMargin);
    QVBoxLayout* parts = column({widgetWith(invitation), divider(), onCanvasBackground(samples)}, 0);
    parts->setStretch(0, 1);
    parts->setStretch(2, 2);
    setLayout(parts);
    connect(gallery, &TileView::moved, gallery, &TileView::setCurrent);
    for (const auto signal : {&TileView::clicked, &TileView::opened})
        connect(gallery, signal, this,
                [&workspace = context.workspace](Index sample) { openSample(sample, workspace); });
    connect(gallery, &TileView::frameFailed, &context.workspace.notifications, &Notifications::rejected);
}

} // namespace ti::ui
