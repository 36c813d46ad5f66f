#include "support/Canvas.h"

#include <osg/GLU>

namespace glu_mipmaps
{
using GluMipmaps = test::CanvasTest;
TEST_ON_ALL_PROFILES(GluMipmaps);

osg::Vec4ub texelOfLevel(const osg::GLExtensions& gl, GLuint texture, int level)
{
    GLuint framebuffer = 0;
    gl.glGenFramebuffers(1, &framebuffer);
    gl.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, level);
    osg::Vec4ub texel;
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, texel.ptr());
    gl.glDeleteFramebuffers(1, &framebuffer);
    return texel;
}

TEST_P(GluMipmaps, EveryLevelIsFilledFromRowsAsTheContextUnpacksThem)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 1);
    // Three pixels become four, so there are three levels.
    const osg::Vec4ub row[] = {{0, 0, 255, 255}, {30, 0, 0, 255}, {60, 0, 0, 255}, {210, 0, 0, 255}};
    ASSERT_EQ(osg::gluBuild2DMipmaps(GL_TEXTURE_2D, GL_RGBA8, 3, 1, GL_RGBA, GL_UNSIGNED_BYTE, row), 0);

    const osg::Vec4ub last = texelOfLevel(*canvas.state().get<osg::GLExtensions>(), texture, 2);
    EXPECT_NEAR(last.r(), 100, 1);
    EXPECT_EQ(last.b(), 0);
    osg::PixelStorageModes modes;
    modes.retrieveStoreModes3D();
    EXPECT_EQ(modes.unpack_skip_pixels, 1);
    EXPECT_EQ(glGetError(), GLenum(GL_NO_ERROR));
}

TEST_P(GluMipmaps, OnlyTheLevelsAskedForAreSent)
{
    static std::vector<osg::Vec3i> sent;
    sent.clear();
    const osg::GLTexImage3DProc record = [](GLenum, GLint level, GLenum, GLsizei width, GLsizei, GLsizei depth, GLint,
                                            GLenum, GLenum, const GLvoid*) { sent.emplace_back(level, width, depth); };
    const GLubyte volume[8 * 2 * 4] = {};
    const auto build = [&](int level, int base, int max) {
        return osg::gluBuild3DMipmapLevels(record, GL_TEXTURE_3D, GL_R8, 8, 2, 4, GL_RED, GL_UNSIGNED_BYTE, level, base,
                                           max, volume);
    };
    EXPECT_EQ(build(1, 2, 3), 0);
    EXPECT_EQ(build(1, 0, 3), GLU_INVALID_VALUE);
    EXPECT_EQ(build(1, 2, 5), GLU_INVALID_VALUE);
    EXPECT_TRUE(sent == (std::vector<osg::Vec3i>{{2, 4, 2}, {3, 2, 1}}));
}
} // namespace glu_mipmaps
