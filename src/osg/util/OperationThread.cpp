#include <osg/OperationThread>

#include <mutex>

namespace osg
{

OperationThread::OperationThread() { setOperationQueue(new OperationQueue); }

OperationThread::~OperationThread()
{
    OperationThread::cancel();
    if (_operationQueue) _operationQueue->removeOperationThread(this);
}

void OperationThread::setOperationQueue(OperationQueue* queue)
{
    ref_ptr<OperationQueue> previous = queue;
    const std::lock_guard lock(_threadMutex);
    _operationQueue.swap(previous);
    if (previous)
    {
        previous->removeOperationThread(this);
        previous->releaseOperationsBlock();
    }
    if (queue) queue->addOperationThread(this);
}

/// The queue, which is made if the application has taken it away.
ref_ptr<OperationQueue> OperationThread::lockQueue()
{
    const std::lock_guard lock(_threadMutex);
    if (!_operationQueue)
    {
        _operationQueue = new OperationQueue;
        _operationQueue->addOperationThread(this);
    }
    return _operationQueue;
}

void OperationThread::add(Operation* operation) { lockQueue()->add(operation); }
void OperationThread::remove(Operation* operation) { lockQueue()->remove(operation); }
void OperationThread::remove(const std::string& name) { lockQueue()->remove(name); }
void OperationThread::removeAllOperations() { lockQueue()->removeAllOperations(); }

ref_ptr<Operation> OperationThread::getCurrentOperation()
{
    const std::lock_guard lock(_threadMutex);
    return _currentOperation;
}

void OperationThread::setCurrentOperation(ref_ptr<Operation> operation)
{
    const std::lock_guard lock(_threadMutex);
    _currentOperation.swap(operation);
}

void OperationThread::run()
{
    while (!getDone())
    {
        const ref_ptr<Operation> operation = lockQueue()->getNextOperation(true);
        if (!operation) continue;
        setCurrentOperation(operation);
        (*operation)(_parent.get());
        setCurrentOperation(nullptr);
    }
}

void OperationThread::wake()
{
    if (const ref_ptr<Operation> operation = getCurrentOperation()) operation->release();
    lockQueue()->releaseOperationsBlock();
}

void OperationThread::setDone(bool done)
{
    _done.exchange(done);
    if (done) wake();
}

int OperationThread::cancel()
{
    if (!isRunning()) return 0;
    _done.exchange(1);
    if (CurrentThread() == this) return 0;

    // The thread may enter a wait just after it has been woken, so it is woken until it ends.
    while (isRunning())
    {
        wake();
        microSleep(100);
    }
    join();
    return 0;
}

} // namespace osg
