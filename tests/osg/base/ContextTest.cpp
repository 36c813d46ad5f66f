#include "osg/gl/DeferredDelete.h"
#include "support/Pbuffer.h"

#include <osg/ContextData>
#include <osg/GLExtensions>

#include <gtest/gtest.h>

namespace context_test
{

struct Extensions : test::ProfileTest
{
    void SetUp() override
    {
        context = osg::GraphicsContext::createGraphicsContext(test::pbufferTraits(GetParam()).get());
        ASSERT_TRUE(context && context->realize() && context->makeCurrent());
        id = context->getState()->getContextID();
    }

    void TearDown() override
    {
        if (context) context->close();
    }

    osg::ref_ptr<osg::GraphicsContext> context;
    unsigned id = 0;
};

TEST_P(Extensions, FindTheProfileWithoutAnError)
{
    const osg::ref_ptr<osg::GLExtensions> gl = new osg::GLExtensions(id);
    EXPECT_EQ(glGetError(), GLenum(GL_NO_ERROR));
    EXPECT_EQ(gl->isCompatibilityProfile, GetParam() == test::Profile::Compat);
    EXPECT_EQ(gl->isCoreProfile, GetParam() == test::Profile::Core);
    EXPECT_EQ(gl->isEsProfile, GetParam() == test::Profile::Es3);
    EXPECT_EQ(gl->glClientActiveTexture != nullptr, gl->isCompatibilityProfile);
    EXPECT_TRUE(gl->isGlslSupported && gl->isVAOSupported && gl->isFrameBufferObjectSupported);
    EXPECT_NE(gl->glGetTextureHandle, nullptr) << "applications call it unchecked";
    EXPECT_GE(gl->maxTextureSize, 2048);
    EXPECT_GE(gl->glMaxTextureUnits, 16);
}

TEST_P(Extensions, CanBeDisabledByName)
{
    const osg::GLExtensions* gl = osg::GLExtensions::Get(id, true);
    const std::string name = reinterpret_cast<const char*>(gl->glGetStringi(GL_EXTENSIONS, 0));
    const std::string before = osg::getGLExtensionDisableString();
    for (const bool otherRenderer : {false, true})
    {
        osg::setGLExtensionDisableString((otherRenderer ? "No such renderer:" : "GL_other ") + name);
        EXPECT_EQ(osg::ref_ptr<osg::GLExtensions>(new osg::GLExtensions(id))->hasExtension(name), otherRenderer);
    }
    osg::setGLExtensionDisableString(before);
}

TEST_P(Extensions, QueuedObjectsGoAtTheNextFlush)
{
    const osg::GLExtensions* gl = osg::GLExtensions::Get(id, true);
    const GLuint program = gl->glCreateProgram();
    osg::gl::deleteLater(id, osg::gl::ObjectKind::Program, program);
    EXPECT_TRUE(gl->glIsProgram(program));
    osg::flushAllDeletedGLObjects(id);
    EXPECT_FALSE(gl->glIsProgram(program));
}

TEST_ON_ALL_PROFILES(Extensions);

struct Recorder : osg::GLObjectManager
{
    explicit Recorder(unsigned id) : GLObjectManager("Recorder", id) {}
    void deleteGLObject(GLuint name) override { deleted.push_back(name); }
    std::vector<GLuint> deleted;
};

TEST(ContextData, AReusedIdStartsWithNoManagers)
{
    const unsigned id = osg::ContextData::createNewContextID();
    const osg::ref_ptr<Recorder> recorder = osg::get<Recorder>(id);
    recorder->scheduleGLObjectForDeletion(5);
    osg::flushAllDeletedGLObjects(id);
    EXPECT_EQ(recorder->deleted, std::vector<GLuint>{5});

    osg::ContextData::decrementContextIDUsageCount(id);
    osg::gl::deleteLater(id, osg::gl::ObjectKind::Query, 5);
    EXPECT_EQ(osg::getContextData(id), nullptr);
    ASSERT_EQ(osg::ContextData::createNewContextID(), id);
    EXPECT_NE(osg::get<Recorder>(id), recorder.get());
    osg::ContextData::decrementContextIDUsageCount(id);
}

} // namespace context_test
