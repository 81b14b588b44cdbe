#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/platform/mapping.hpp"
#include "core/platform/partial_file.hpp"
#include "core/rules/expectations.hpp"
#include "ui/jobs/job_tracker.hpp"
#include "ui/jobs/qt_path.hpp"
#include "ui/shell/main_window.hpp"
#include "ui/state/live/live_server.hpp"
#include "ui/state/opening.hpp"

#include <QApplication>
#include <QBuffer>
#include <QCommandLineParser>
#include <QFileInfo>

namespace {

using namespace ti;
using namespace ti::ui;

constexpr int kCannotRead = 2;

bool hasDisplay() {
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

void describe(QCommandLineParser& parser) {
    parser.setApplicationDescription("Names the preprocessing bug in an image tensor, and gives the one fix.");
    parser.addPositionalArgument(
        "FILE", "Tensors, images, a model, a trace, a contract or a folder. Two tensors or traces open side by side.",
        "[FILE...]");
    parser.addOptions(
        {{{"h", "help"}, "Show this text."},
         {"version", "Show the version."},
         {"screenshot", "Save the window as .png or .bmp once the images are up, and exit.", "OUT"},
         {"wait", "Before taking the screenshot, wait for the statistics and the diagnosis too."},
         {"key", "The entry to read.", "NAME"},
         {"order", "The stored channel order: rgb or bgr.", "ORDER"},
         {"layout", "Read it as HW, HWC, CHW, NHWC or NCHW.", "LAYOUT"},
         {"expect", "KEY=VALUE; may be repeated.", "PAIR"},
         {"target", "display, training or inference.", "TARGET"},
         {"contract", "A contract or a model's config.", "JSON"},
         {"model", "A model to check the tensors against: ONNX, TFLite, weights or a folder.", "MODEL"},
         {"dtype", "For a headerless dump: the element type, or nv12, nv21, i420, yv12, yuyv or uyvy.", "TYPE"},
         {"shape", "For a headerless dump: the sizes, such as 1,3,224,224.", "SIZES"},
         {"offset", "For a headerless dump: bytes to skip at the start.", "BYTES"},
         {"row-stride", "For a headerless dump: bytes from one row to the next.", "BYTES"},
         {"big-endian", "For a headerless dump: the most significant byte comes first."},
         {"plane-height", "For YUV: the rows of the luma plane, with its padding.", "ROWS"},
         {"full-range", "For YUV: luma spans 0..255, as on Android, not 16..235."}});
}

/// Returns 0 if the option is not given.
Index countOf(const QCommandLineParser& parser, const char* name) {
    if (!parser.isSet(name))
        return 0;
    const std::string text = parser.value(name).toStdString();
    const Index count = parseInteger(text).value_or(-1);
    if (count < 0)
        reject("the {} must be a whole number of 0 or more, not '{}'", name, printable(text));
    return count;
}

Document::Request requestOf(const QCommandLineParser& parser) {
    const auto text = [&](const char* name) { return parser.value(name).toStdString(); };
    Document::Request request;
    if (parser.isSet("key"))
        request.key = text("key");
    if (parser.isSet("order"))
        request.options.choices.order = parseOrder(text("order"));
    if (parser.isSet("layout"))
        request.options.choices.layout = parseLayout(text("layout"));
    if (parser.isSet("target"))
        request.options.target = parseTarget(text("target"));
    if (parser.isSet("dtype"))
        request.dump.setType(text("dtype"));
    if (parser.isSet("shape"))
        request.dump.shape = parseShape(text("shape"));
    request.dump.offset = countOf(parser, "offset");
    request.dump.rowStride = countOf(parser, "row-stride");
    request.dump.planeHeight = countOf(parser, "plane-height");
    request.dump.bigEndian = parser.isSet("big-endian");
    request.dump.fullRange = parser.isSet("full-range");
    for (const QString& pair : parser.values("expect"))
        request.options.expectations.push_back(parseExpectation(pair.toStdString()));
    return request;
}

void saveScreenshot(MainWindow& window, const Workspace& workspace, const QString& path, bool wait) {
    QString rejection;
    const QObject scope;
    QObject::connect(&workspace.notifications, &Notifications::rejected, &scope,
                     [&](const QString& message) { rejection = message; });
    const auto ready = [&] {
        const bool isRead = workspace.navigation.documentOn(PageId::Tensor) != nullptr;
        const bool drawn = isRead && !JobTracker::instance().drawing();
        return JobTracker::instance().idle() || (drawn && !wait);
    };
    // This waits twice, because laying out the window can request one more frame.
    for (int pass = 0; pass < 2; ++pass) {
        while (!ready())
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QApplication::processEvents();
    }
    if (!rejection.isEmpty())
        reject("{}", rejection.toStdString());
    QBuffer encoded;
    if (!window.grab().save(&encoded, QFileInfo(path).suffix().toLatin1().constData()))
        reject("{}: a screenshot is saved as .png or .bmp", path.toStdString());
    Inspector({}, workspace.openFiles()).save(pathOfQs(path), OutputKind::Image, {}, [&] {
        return encoded.data().toStdString();
    });
}

int run(int argc, char** argv) {
    QStringList words;
    for (int at = 0; at < argc; ++at)
        words << qsOfPath(argv[at]);
    // The arguments are parsed before QApplication is created, because it aborts when there is no display.
    QCommandLineParser parser;
    describe(parser);
    if (!parser.parse(words))
        reject("{}", parser.errorText().toStdString());
    if (parser.isSet("help") || parser.isSet("version")) {
        const QCoreApplication forItsName(argc, argv);
        fmt::print("{}", parser.isSet("help") ? parser.helpText().toStdString() : "tensor-inspector " TI_VERSION "\n");
        return 0;
    }
    const Document::Request request = requestOf(parser);
    if (!hasDisplay() && !parser.isSet("screenshot"))
        reject("there is no display; use 'tinspect report FILE' for the same report as text");
    if (!hasDisplay())
        qputenv("QT_QPA_PLATFORM", "offscreen");

    const QApplication application(argc, argv);
    QApplication::setOrganizationName("tensor-inspector");
    QApplication::setApplicationName("tensor-inspector");
    QApplication::setDesktopFileName("tensor-inspector");

    Workspace workspace;
    const auto stopWork = qScopeGuard([] { JobTracker::instance().shutDown(); });
    const QStringList paths = parser.values("contract") + parser.positionalArguments();
    if (!paths.isEmpty()) {
        workspace.navigation.showPage(PageId::Tensor); // This avoids building the sample gallery only to hide it.
        openPaths(workspace, paths, request);
    }
    if (parser.isSet("model"))
        openModel(workspace, parser.value("model"));
    const Commands commands;
    MainWindow window(workspace, commands);
    window.show();
    if (parser.isSet("screenshot")) {
        saveScreenshot(window, workspace, parser.value("screenshot"), parser.isSet("wait"));
        return 0;
    }
    const LiveServer server(workspace);
    return QApplication::exec();
}

} // namespace

int main(int argc, char** argv) {
    try {
        ti::Mapping::enable();
        ti::PartialFile::removeOnSignals();
        return run(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "tensor-inspector: %s\n", error.what());
        return kCannotRead;
    }
}
