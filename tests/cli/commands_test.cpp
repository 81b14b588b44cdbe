#include "tests/support/tinspect.hpp"

#include <QRegularExpression>

using namespace ti::test;

/// report, list, export and check, and what all commands share.
class CommandsTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    [[nodiscard]] Run run(const QString& arguments, const QByteArray& input = {}) const {
        return tinspect(m_fixtures, arguments, input);
    }

private slots:
    void theBlockIsExact() {
        const Run report = run("report " + m_fixtures.text("four_numbers") + " --expect dtype=uint8 --expect rank=3");
        QCOMPARE(report.status, 1);
        QVERIFY2(report.out.startsWith("[inspector]\n"
                                       "  backend:   numpy\n"
                                       "  rank:      2\n"
                                       "  layout:    HW\n"
                                       "  dtype:     int16\n"
                                       "  shape:     (2, 2)\n"
                                       "  range:     unusual\n"
                                       "  min/max:   0 / 6\n"
                                       "  per-channel mean: [3]\n"
                                       "  per-channel std:  [2.236]\n"
                                       "  likely source:    PIL\n"
                                       "  likely target:    display\n"),
                 qPrintable(report.out));
        QCOMPARE(missingWords(report.out, {"[expected uint8 got int16]", "[expected 3 got 2]", "histogram:"}), "");
        QCOMPARE(report.out.count("\nnext:"), 1);
    }

    void theTextKeepsItsOrder() {
        const QString text = run("report --expect rank=4 " + m_fixtures.text("not_scaled")).out;
        qsizetype at = 0;
        for (const char* part :
             {"likely target:", "[expected 4 got 3]", "not-scaled", "\nrecipe:", "histogram:", "\nnext:"}) {
            at = text.indexOf(part, at);
            QVERIFY2(at >= 0, part);
        }
        QVERIFY(!run("report " + m_fixtures.text("a_photo")).out.contains("histogram:"));
    }

    void theJsonReportHasEveryKey() {
        const QJsonValue made = m_fixtures.call("report_with_every_key");
        const QJsonObject report = run("report --json " + made["arguments"].toString()).json();
        QCOMPARE(unmet(report, made["report"]), "");
        QVERIFY(report["imagenet_confidence"].toDouble() > 0.9);
        QVERIFY(report["recipe"]["confidence"].toDouble() > 0.9);
        QCOMPARE(missingWords(report["verdict"].toString(), {"NaN"}), "");
        QCOMPARE(missingWords(report["findings"][0]["message"].toString(), {"NaN"}), "");
        QVERIFY(!report["action"]["text"].toString().isEmpty());
    }

    void whatDoesNotExistIsNull() {
        const QJsonValue null;
        const QJsonObject expected{
            {"device", null},          {"min", null},   {"max", null}, {"mean", QJsonArray{null}},
            {"std", QJsonArray{null}}, {"recipe", null}};
        QCOMPARE(unmet(run("report --json " + m_fixtures.text("only_nan")).json(), expected), "");
    }

    void theTextCanRideInTheJson() {
        const QString file = m_fixtures.text("a_photo");
        QCOMPARE(run("report --json --with-text " + file).json().value("text").toString(), run("report " + file).out);
    }

    void namesStayPlainText() {
        const Run report = run("report --html page.html " + m_fixtures.text("entry_named_like_markup"));
        QCOMPARE(report.status, 0);
        QCOMPARE(report.out.count("\nnext:"), 1);
        const QString page = m_fixtures.read("page.html");
        QVERIFY(!page.contains("<b>"));
        QVERIFY(page.contains("&lt;b&gt;"));
        QVERIFY(page.contains("data:image/png"));
    }

    void thePageHoldsTheReportAndTheCorrectedImage() {
        QCOMPARE(run("report --html fault.html " + m_fixtures.text("not_scaled")).status, 1);
        QCOMPARE(missingWords(m_fixtures.read("fault.html"), {"[inspector]", "not-scaled"}), "");
        QCOMPARE(m_fixtures.text("difference_of_image_in_page", {"fault.html"}), "");
    }

    void thePageSaysWhatItsHistogramLeavesOut() {
        QCOMPARE(run("report --html far.html " + m_fixtures.text("with_far_values")).status, 0);
        QCOMPARE(missingWords(m_fixtures.read("far.html"), {"Left out: 9 values"}), "");
    }

    void listGivesEveryEntryAndTheDefault() {
        const QJsonValue made = m_fixtures.call("container");
        const QString file = made["file"].toString();
        const QJsonObject listing = run("list --json " + file).json();
        QCOMPARE(unmet(listing, made["listing"]), "");
        QCOMPARE(missingWords(listing["format"].toString(), {"npz"}), "");
        QCOMPARE(missingWords(listing["entries"][4]["problem"].toString(), {"strings"}), "");

        const Run text = run("list " + file);
        QCOMPARE(text.status, 0);
        QCOMPARE(text.out.count('\n'), 5);
        QCOMPARE(missingWords(text.out.section('\n', 1, 1), {"small", "uint8", "(20, 128, 3)"}), "");
    }

    void exportGivesTheDefaultEntry() {
        QCOMPARE(run("export --output entry.npy " + m_fixtures.call("container")["file"].toString()).status, 0);
        QCOMPARE(m_fixtures.text("difference_from_photo", {"entry.npy"}), "");
    }

    void theOtherMemoryOrderUnscrambles() {
        const QString file = m_fixtures.text("planes_declared_as_pixels");
        QCOMPARE(run("report " + file).status, 1);
        QCOMPARE(run("report --other-memory-order " + file).status, 0);
        QCOMPARE(run("export --other-memory-order -o other.npy " + file).status, 0);
        QCOMPARE(m_fixtures.text("difference_from_photo", {"other.npy"}), "");
    }

    void checkGoesOnPastEveryKindOfFile() {
        const Run check = run("check data --contract " + m_fixtures.text("data_set"));
        QCOMPARE(check.status, 1);
        QCOMPARE(missingWords(check.out, {"4-unknown.npz: labels classes [expected 0..9 got 10 at [0]]",
                                          "REJECTED data/5-cut.jpg", m_fixtures.text("mean_of_the_good_files")}),
                 "");
        QVERIFY2(check.out.endsWith("3 passed, 1 failed, 1 rejected, 4 with unchecked rules, 1 skipped\n"),
                 qPrintable(check.out));
    }

    void checkPrintsALineOfJsonForEachFile() {
        const Run check = run("check data --json --contract " + m_fixtures.text("data_set"));
        const QJsonArray lines = check.jsonLines();
        QCOMPARE(unmet(lines, m_fixtures.call("check_lines_of_the_data_set")), "");
        QCOMPARE(missingWords(lines[3]["reason"].toString(), {"JPEG"}), "");
        QCOMPARE(missingWords(check.err, {"3 passed"}), "");
    }

    void checkTakesPathsOnStdin() {
        const QString arguments = "check - --json --contract " + m_fixtures.text("data_set");
        const Run check = run(arguments, "data/3-short.npz\r\ndata/1-one.npz\n");
        QCOMPARE(check.status, 0);
        QVERIFY(check.out.startsWith(R"({"file":"data/3-short.npz","status":"pass")"));
        QCOMPARE(check.out.count('\n'), 2);

        const Run vanished = run(arguments, "data/gone.npz\n");
        QCOMPARE(vanished.status, 1);
        QCOMPARE(vanished.json().value("status").toString(), "rejected");
    }

    void checkTakesTheReadingOptions() {
        const QString check = "check --contract " + m_fixtures.text("contract_for_pixels") + " ";
        const QString container = m_fixtures.call("container")["file"].toString();
        QCOMPARE(run(check + container + " --key second").status, 0);
        QCOMPARE(run(check + container + " --key small").status, 1);
        const QString dump = m_fixtures.text("photo_as_dump");
        QCOMPARE(run(check + dump + " --dtype uint8 --shape 96,128,3").status, 0);
        QCOMPARE(run(check + dump + " --dtype int8 --shape 96,128,3").status, 1);
    }

    void nothingToCheckIsAWrongCall() {
        const QString folder = m_fixtures.text("folder_with_a_hidden_file");
        const Run check = run("check " + folder + " --contract " + m_fixtures.text("contract_for_pixels"));
        QCOMPARE(flawInRefusal(check, {folder, "1 skipped"}), "");
    }

    void reportTakesAContractToo() {
        const QString contract = " --contract " + m_fixtures.text("data_set");
        QCOMPARE(run("report data/2-full.npz" + contract).status, 0);
        const Run report = run("report data/more/4-unknown.npz" + contract);
        QCOMPARE(report.status, 1);
        QCOMPARE(missingWords(report.out, {"next: Match the classes rule of labels: it must be 0..9"}), "");
    }

    void aWrongCallPrintsNoReportAndKeepsTheInput_data() {
        QTest::addColumn<QString>("word");
        const auto add = [](const char* arguments, const char* word) { QTest::newRow(arguments) << word; };
        add("frobnicate", "report");
        add("report", "--help");
        add("report absent.npy", "absent.npy");
        add("report photo.npy --frobnicate", "--frobnicate");
        add("report photo.npy --with-text", "--json");
        add("report photo.npy --expect colour=red", "colour");
        add("report photo.npy --expect layout", "KEY=VALUE");
        add("report photo.npy --expect shape=tall", "tall");
        add("report photo.npy --expect recipe=soup", "soup");
        add("report photo.npy --expect backend=abacus", "abacus");
        add("report photo.npy --layout NCHW", "NCHW");
        add("report photo.npy --order grb", "grb");
        add("report photo.npy --target moon", "moon");
        add("report photo.npy --dialect cobol", "cobol");
        add("report photo.npy --dtype float33", "float33");
        add("report photo.npy --shape 0,3", "0,3");
        add("report photo.npy --mean 0.5", "--std");
        add("report photo.npy --mean 0.5 --std 0", "std");
        add("report photo.npy --contract absent.json", "absent.json");
        add("report photo.npy --html photo.npy", "photo.npy");
        add("list absent.npz", "absent.npz");
        add("preview photo.npy", "--output");
        add("preview photo.npy -o ./photo.npy", "photo.npy");
        add("preview photo.npy -o out.png --index 1", "item 1");
        add("preview photo.npy -o out.png --channel 3", "channel 3");
        add("preview photo.npy -o out.png --mode sepia", "sepia");
        add("preview photo.npy -o out.png --colour-map plaid", "plaid");
        add("export photo.npy -o photo.npy", "photo.npy");
        add("export photo.npy -o absent/out.npy", "absent/out.npy");
        add("compare photo.npy", "--help");
        add("compare photo.npy absent.npy", "absent.npy");
        add("compare photo.npy photo.npy --atol=-1", "--atol");
        add("compare photo.npy photo.npy --html photo.npy", "photo.npy");
        add("contract photo.npy -o photo.npy", "photo.npy");
        add("contract --preset nothing -o out.json", "torchvision-imagenet");
        add("contract photo.npy --preset clip -o out.json", "--preset");
        add("check photo.npy", "--contract");
        add("check absent.npy --contract pixels.json", "absent.npy");
    }

    void aWrongCallPrintsNoReportAndKeepsTheInput() {
        QFETCH(QString, word);
        m_fixtures.call("contract_for_pixels");
        const QString file = m_fixtures.text("a_photo");
        const QByteArray before = m_fixtures.read(file);
        QCOMPARE(flawInRefusal(run(QTest::currentDataTag()), {word}), "");
        QVERIFY(m_fixtures.read(file) == before);
    }

    void helpNamesTheCommandsAndTheirOptions() {
        const Run help = run("--help");
        QCOMPARE(help.status, 0);
        QCOMPARE(
            missingWords(help.out, {"report", "list", "preview", "export", "compare", "contract", "check", ".exr"}),
            "");
        QCOMPARE(missingWords(run("compare --help").out, {"--atol", "--key-b", "--row-stride"}), "");
        QVERIFY(run("--version").out.contains(QRegularExpression(R"(^tinspect \d+\.\d+)")));
    }
};

QTEST_GUILESS_MAIN(CommandsTest)
#include "commands_test.moc"
