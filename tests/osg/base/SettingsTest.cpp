#include "support/CapturedMessages.h"

#include <osg/ArgumentParser>
#include <osg/DisplaySettings>
#include <osg/Stats>
#include <osg/Version>
#include <osg/fast_back_stack>

#include <gtest/gtest.h>

#include <cstdlib>
#include <optional>
#include <sstream>

namespace settings_test
{

using osg::DisplaySettings;

static_assert(OSG_MIN_VERSION_REQUIRED(3, 6, 5) && OSG_VERSION_LESS_THAN(3, 7, 0) &&
              OSG_VERSION_GREATER_THAN(2, 9, 16));

struct CommandLine
{
    CommandLine(std::initializer_list<const char*> words) : count(static_cast<int>(words.size()))
    {
        for (const char* word : words) pointers.push_back(const_cast<char*>(word));
    }

    std::string errors()
    {
        std::ostringstream out;
        parser().writeErrorMessages(out);
        return out.str();
    }

    osg::ArgumentParser& parser() { return made ? *made : made.emplace(&count, pointers.data()); }

    int count;
    std::vector<char*> pointers;
    std::optional<osg::ArgumentParser> made;
};

osg::ref_ptr<DisplaySettings> settingsWith(const char* variable, const char* value)
{
    setenv(variable, value, 1);
    osg::ref_ptr<DisplaySettings> settings = new DisplaySettings;
    unsetenv(variable);
    return settings;
}

TEST(ArgumentParser, TakesAnOptionWithItsValues)
{
    CommandLine line{"app", "a.osgt", "--at", "-1.5", "0x10", "true", "b.osgt"};
    float x = 0;
    unsigned mask = 0;
    bool flag = false;
    ASSERT_TRUE(line.parser().read("--at", x, mask, flag));
    EXPECT_EQ(x, -1.5f);
    EXPECT_EQ(mask, 16u);
    EXPECT_TRUE(flag);
    ASSERT_EQ(line.count, 3);
    EXPECT_STREQ(line.parser()[2], "b.osgt");
}

TEST(ArgumentParser, NamesABadOrMissingValueAndChangesNothing)
{
    CommandLine line{"app", "--at", "1", "2,5", "--big", "1e30", "--last"};
    int x = 7, y = 7;
    EXPECT_FALSE(line.parser().read("--at", x, y));
    EXPECT_FALSE(line.parser().read("--big", x));
    EXPECT_FALSE(line.parser().read("--last", x));
    EXPECT_EQ(x, 7);
    EXPECT_EQ(line.errors(), "app: \"1e30\" is not a valid value for --big\n"
                             "app: \"2,5\" is not a valid value for --at\n"
                             "app: a value is missing after --last\n");
}

TEST(ApplicationUsage, WrapsExplanationsInAColumn)
{
    const osg::ref_ptr<osg::ApplicationUsage> usage = new osg::ApplicationUsage;
    std::string text;
    usage->getFormattedString(text, {{"-a", "one two three four"}}, 20);
    EXPECT_EQ(text, "  -a  one two three\n      four\n");
}

TEST(DisplaySettings, ReadsThePipelineFromTheEnvironment)
{
    EXPECT_EQ(settingsWith("OSG_PIPELINE", "NATIVE")->getPipeline(), DisplaySettings::NATIVE_PIPELINE);
    EXPECT_EQ(settingsWith("OSG_PROFILE", "es3\r")->getContextProfile(), DisplaySettings::ES3_CONTEXT);
    EXPECT_FALSE(settingsWith("OSG_BATCHING", "off")->getBatching());
    EXPECT_EQ(settingsWith("OSG_SHADER_SPECIALIZATION", "lights, fog")->getShaderSpecialization(), 5u);
    EXPECT_EQ(settingsWith("OSG_SHADER_SPECIALIZATION", "none")->getShaderSpecialization(), 0u);
}

TEST(DisplaySettings, ABadVariableListsTheValidValuesOnce)
{
    const test::CapturedMessages messages;
    for (int i = 0; i < 2; ++i)
        EXPECT_EQ(settingsWith("OSG_SHADER_SPECIALIZATION", "fog,mist")->getShaderSpecialization(), 15u);
    ASSERT_EQ(messages.size(), 1u);
    EXPECT_TRUE(messages.contains("OSG_SHADER_SPECIALIZATION is \"fog,mist\""));
    EXPECT_TRUE(messages.contains("lights, texenv, fog and alphatest"));
}

TEST(DisplaySettings, ConsumesItsOptionsAndLeavesTheRest)
{
    CommandLine line{"app", "--stereo", "cow.osgt", "--profile", "core", "--samples", "4", "--stencil"};
    const osg::ref_ptr<DisplaySettings> read = new DisplaySettings(line.parser()), copy = new DisplaySettings(*read);
    EXPECT_TRUE(copy->getStereo() && copy->getStencilBuffer());
    EXPECT_EQ(copy->getContextProfile(), DisplaySettings::CORE_CONTEXT);
    EXPECT_EQ(copy->getNumMultiSamples(), 4u);
    EXPECT_EQ(line.count, 2);
}

TEST(DisplaySettings, ABadProfileIsAnErrorOfTheCommandLine)
{
    CommandLine line{"app", "--profile", "vulkan"};
    const osg::ref_ptr<DisplaySettings> settings = new DisplaySettings(line.parser());
    EXPECT_EQ(line.errors(), "app: --profile is \"vulkan\", but must be compat, core or es3\n");
}

TEST(DisplaySettings, BothEyesSeeAPointOfTheScreenInTheSamePlace)
{
    const osg::ref_ptr<DisplaySettings> settings = new DisplaySettings;
    const osg::Matrixd view, projection = osg::Matrixd::perspective(30, 1.5, 0.1, 10);
    const osg::Vec3d point(0.1, 0, -settings->getScreenDistance());
    const osg::Vec3d left = point * settings->computeLeftEyeViewImplementation(view) *
                            settings->computeLeftEyeProjectionImplementation(projection);
    const osg::Vec3d right = point * settings->computeRightEyeViewImplementation(view) *
                             settings->computeRightEyeProjectionImplementation(projection);
    EXPECT_NEAR(left.x(), (point * projection).x(), 1e-6);
    EXPECT_NEAR(right.x(), left.x(), 1e-6);
}

TEST(Notify, DropsQuietMessagesAndSplitsAtAChangeOfSeverity)
{
    const test::CapturedMessages messages;
    osg::notify(osg::INFO) << "dropped" << std::endl;
    OSG_WARN << "first";
    OSG_NOTICE << "second " << 1234.5 << std::endl;
    EXPECT_EQ(messages.messages(), (std::vector<std::string>{"first", "second 1234.5\n"}));
}

TEST(Stats, KeepsAndAveragesOnlyTheLastFrames)
{
    const osg::ref_ptr<osg::Stats> stats = new osg::Stats("test", 3);
    for (const unsigned frame : {0u, 1u, 2u, 4u}) stats->setAttribute(frame, "rate", 10.0 * frame);
    double value = 0;
    EXPECT_FALSE(stats->getAttribute(3, "rate", value));
    EXPECT_FALSE(stats->setAttribute(1, "rate", 0));
    EXPECT_TRUE(stats->getAveragedAttribute("rate", value));
    EXPECT_DOUBLE_EQ(value, 30);
    stats->getAveragedAttribute("rate", value, true);
    EXPECT_DOUBLE_EQ(value, 2 / (1 / 20.0 + 1 / 40.0));
}

TEST(FastBackStack, RestoresEarlierTops)
{
    osg::fast_back_stack<int> stack;
    for (const int value : {1, 2}) stack.push_back(value);
    stack.pop_back();
    EXPECT_EQ(stack.back(), 1);
    for (int i = 0; i < 2; ++i) stack.pop_back();
    EXPECT_TRUE(stack.empty());
}

} // namespace settings_test
