#include "core/render/layers.hpp"
#include "tests/support/tinspect.hpp"
#include "tests/ui/support/driver.hpp"

using namespace ti::test;

/// The window with a model in use.
class AgainstModelTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    QStringList best(const QJsonArray& arguments) { return stringsOf(m_fixtures.call("best", arguments)); }

private slots:
    void initTestCase() { m_fixtures.call("make_inputs"); }

    void everyOpenTensorIsCheckedAgainstADroppedModel() {
        const Driver ui;
        ui.drop({m_fixtures / "standardized.npy"});
        ui.drop({m_fixtures / "unit.npy"});
        ui.drop({m_fixtures / "classifier.onnx"});
        QCOMPARE(ui.markedRows("files").mid(0, 2), QStringList({"standardized.npy: good", "unit.npy: fault"}));
        QCOMPARE(ui.colour(), m_fixtures.text("colour_the_model_sees"));
        QCOMPARE(ui.colourAt(kProbe + kAfterFix), m_fixtures.text("photo_colour"));
        TI_VERIFY_CONTAINS(ui.text("predictions"), "Prediction before the fix\n" + best({"unit"}).join('\n'));
        TI_VERIFY_CONTAINS(ui.text("predictions"), "Prediction after the fix\n" + best({"standardized"}).join('\n'));
    }

    void thePredictionFollowsTheItem() {
        const Driver ui;
        ui.drop({m_fixtures / "classifier.onnx"});
        ui.drop({m_fixtures / "batch.npy"});
        ui.startPress("Right");
        ui.press("Right");
        TI_VERIFY_CONTAINS(ui.text("predictions"),
                           "Prediction for item 2\n" + best({"standardized", "rgb", 2}).join('\n'));
    }

    void eachReadingHasItsPrediction() {
        const Driver ui;
        ui.drop({m_fixtures / "standardized.npy", m_fixtures / "classifier.onnx"});
        const auto caption = [&](const QJsonArray& how) { return QString("%1 (%2)").arg(best(how)[0], best(how)[1]); };
        ui.press("Shift+B");
        TI_VERIFY_CONTAINS(ui.tileCaptions("readings")[0], caption({"standardized"}));
        TI_VERIFY_CONTAINS(ui.tileCaptions("readings")[1], caption({"standardized", "bgr"}));
        ui.press("Shift+R");
        TI_VERIFY_CONTAINS(ui.tileCaptions("readings")[2], caption({"unit"}));
        ui.press("Shift+L");
        TI_VERIFY_CONTAINS(ui.tileCaptions("readings")[0], caption({"standardized"}));
    }

    void aComparisonSaysWhetherThePredictionChanges() {
        const Driver ui;
        ui.drop({m_fixtures / "standardized.npy", m_fixtures / "unit.npy", m_fixtures / "classifier.onnx"});
        TI_VERIFY_CONTAINS(ui.text("predictions"), "The difference changes the model's best class from");
        ui.drop({m_fixtures / "segmenter.onnx"});
        TI_VERIFY_CONTAINS(ui.text("predictions"), "of the pixels");
    }

    void detectionsAreDrawnFromTheSlidersScoreOn() {
        const Driver ui;
        ui.drop({m_fixtures / "for_detector.npy", m_fixtures / "detector.onnx"});
        TI_VERIFY_CONTAINS(ui.text("predictions"), "fish (90%)");
        const auto drawn = [&](ti::Index id) { return ui.areaOf(ti::objectColour(id)); };
        QVERIFY(drawn(1).contains(ui.pointOf({225, 85})) && !drawn(1).contains(ui.pointOf({135, 85})));
        QVERIFY(drawn(2).isEmpty());
        ui.find("leastScore")->setFocus();
        ui.press("Home");
        QVERIFY(drawn(2).contains(ui.pointOf({60, 175})));
        ui.press("End");
        QVERIFY(drawn(1).isEmpty() && drawn(2).isEmpty());
    }

    void aSegmentationIsColouredWithALegend() {
        const Driver ui;
        ui.drop({m_fixtures / "standardized.npy", m_fixtures / "segmenter.onnx"});
        const QImage coloured = ui.find("canvas")->grab().toImage();
        TI_VERIFY_CONTAINS(ui.find("classLegend")->accessibleDescription(), "3: ");
        ui.runCommand("Stop using the model");
        QVERIFY(!ui.shows("classLegend") && ui.find("canvas")->grab().toImage() != coloured);
    }

    void aSavedHeadIsATableAndTwoAreMatched() {
        const Driver ui;
        ui.drop({m_fixtures / "head.npy"});
        TI_VERIFY_CONTAINS(ui.text("verdict"), "3 detections");
        QVERIFY(ui.shows("leastScore"));
        ui.drop({m_fixtures / "head.npy", m_fixtures / "fewer.npy"});
        TI_VERIFY_CONTAINS(ui.text(), "1 only in A");
    }

    void aFolderIsAuditedAgainstIt() {
        const Driver ui;
        ui.drop({m_fixtures / "folder", m_fixtures / "classifier.onnx"});
        TI_VERIFY_CONTAINS(ui.text("verdict").toLower(), "1 of 2 files");
        QCOMPARE(ui.tileCaptions("audit").first(), "unit.npy");
    }

    void aDamagedModelIsRefusedAndTheLastStays() {
        const Driver ui;
        ui.drop({m_fixtures / "cut.onnx"});
        QVERIFY(ui.shows("samples"));
        ui.drop({m_fixtures / "unit.npy", m_fixtures / "classifier.onnx"});
        ui.drop({m_fixtures / "cut.onnx"});
        TI_VERIFY_CONTAINS(ui.text(), "cut.onnx: damaged");
        TI_VERIFY_CONTAINS(ui.text(), "Against classifier.onnx");
    }

    void aModelWhoseFileIsReplacedIsReadAgain() {
        m_fixtures.write("replaced.onnx", m_fixtures.read("classifier.onnx"));
        const Driver ui;
        ui.drop({m_fixtures / "standardized.npy", m_fixtures / "replaced.onnx"});
        TI_VERIFY_CONTAINS(ui.text(), "fit the model");
        m_fixtures.write("replaced.onnx", m_fixtures.read("cut.onnx"));
        Driver::waitUntil([&] { return ui.text().contains("replaced.onnx: damaged"); });
        ui.settle();
        TI_VERIFY_LACKS(ui.text(), "fit the model");
        m_fixtures.write("replaced.onnx", m_fixtures.read("for_unit.onnx"));
        Driver::waitUntil([&] { return ui.text().contains("Normalize is one step too many"); });
    }

    void aModelThatCannotBeRunStillChecksTensors() {
        const Driver ui;
        ui.drop({m_fixtures / "unit.npy", m_fixtures / "strange.onnx"});
        TI_VERIFY_CONTAINS(ui.text("verdict"), "Normalize is missing");
        TI_VERIFY_CONTAINS(ui.text("predictions"), "NoSuchOperation");
    }

    void aPredictionNeverStaysBesideAnotherTensor() {
        const Driver ui;
        ui.drop({m_fixtures / "standardized.npy"});
        ui.drop({m_fixtures / "unit.npy", m_fixtures / "classifier.onnx"});
        QVERIFY(ui.shows("predictions"));
        ui.startPress("PgUp");
        QCOMPARE(ui.title(), "standardized.npy - Tensor Inspector");
        QVERIFY(!ui.shows("predictions"));
        ui.settle();
        TI_VERIFY_CONTAINS(ui.text("predictions"), "Prediction\n" + best({"standardized"}).join('\n'));
    }

    void loadingAModelCanBeCancelled() {
        const Driver ui;
        ui.startDrop({m_fixtures / "endless.onnx"});
        Driver::waitUntil([&] { return ui.text().contains("Finding out what input it expects"); });
        ui.press("Esc");
        QVERIFY(ui.shows("samples"));
        QVERIFY(!ui.action(ti::ui::Command::RemoveModel)->isEnabled());
    }

    void aRunIsRememberedUnlessItFailed() {
        const Driver ui;
        const auto evidenceWith = [&](const QByteArray& python) {
            qputenv("TENSOR_INSPECTOR_PYTHON", python);
            ui.drop({m_fixtures / "silent.onnx"});
            qunsetenv("TENSOR_INSPECTOR_PYTHON");
            QString evidence = ui.text("evidence");
            ui.runCommand("Stop using the model");
            return evidence;
        };
        const QString failed = evidenceWith("/no/python");
        TI_VERIFY_CONTAINS(failed, "pip install onnxruntime");
        const QString run = evidenceWith("");
        TI_VERIFY_CONTAINS(run, "Run on 6 photos");
        QCOMPARE(evidenceWith("/no/python"), run);
    }

    void twoCheckpointsAreCompared() {
        const Driver ui;
        ui.drop({m_fixtures / "weights.safetensors", m_fixtures / "later.safetensors"});
        TI_VERIFY_CONTAINS(ui.text(), "weights.safetensors against later.safetensors");
    }

    void aSamplesModelIsNotAppliedToTheNextSample() {
        const Driver ui;
        ui.clickTile("Against a model", "samples");
        TI_VERIFY_CONTAINS(ui.text("verdict"), "Normalize is missing");
        TI_VERIFY_CONTAINS(ui.text("predictions"), "Prediction after the fix\ncoffee");
        ui.runCommand("Sample gallery");
        ui.clickTile("BGR", "samples");
        TI_VERIFY_LACKS(ui.text(), "four-photos.onnx");
    }
};

QTEST_MAIN(AgainstModelTest)
#include "against_model_test.moc"
