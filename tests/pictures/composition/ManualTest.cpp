#include "Modes.h"

#include <osgDB/fstream>

#include <sstream>

namespace composition_test
{
using ManualTest = ComposedQuad;
TEST_ON_ALL_PROFILES(ManualTest);

TEST_P(ManualTest, TheModeThatIsGivenAsTextTints)
{
    std::ostringstream page;
    page << osgDB::ifstream(OSG_SOURCE_DIR "/docs/composition.md").rdbuf();
    const std::string text = page.str(), opening = "```glsl\n";
    ASSERT_NE(text.find(opening), std::string::npos);
    const std::size_t start = text.find(opening) + opening.size();

    attach(*quad, modeFrom("tint", text.substr(start, text.find("```", start) - start)));
    quad->getStateSet()->addUniform(new osg::Uniform("tint", osg::Vec3(1, 0.5f, 0)));
    EXPECT_TRUE(shows(osg::Vec3(0.2f, 0.2f, 0)));
}
} // namespace composition_test
