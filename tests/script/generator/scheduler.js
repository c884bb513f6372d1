// Tasks, as the manual has them. A body is a JavaScript generator, which yields what makes it due.
const {Fault} = require('./meaning.js');

class Scheduler {
    constructor(world) {
        this.world = world;
        this.tasks = [];
        this.step = 0;
    }

    // An owner is {children}: a task or a scope.
    spawn(routine, values, owner) {
        const task = {children: [], ended: false};
        task.body = routine.start(this.world, values, task);
        owner?.children.push(task);
        this.tasks.push(task);
        this.resume(task);
        return task;
    }

    resume(task) {
        task.isDue = undefined;
        try {
            const {done, value} = task.body.next();
            task.isDue = done ? undefined : value;
        } finally {
            if (!task.isDue) {
                this.cancel(task);
            }
        }
    }

    cancel(owner) {
        owner.ended = true;
        owner.children.forEach((child) => this.cancel(child));
    }

    // One task's fault does not stop the pass.
    tick(report) {
        this.step += 1;
        this.world.spend();
        for (const task of [...this.tasks]) {
            try {
                if (!task.ended && task.isDue()) {
                    this.resume(task);
                }
            } catch (thrown) {
                if (!(thrown instanceof Fault)) {
                    throw thrown;
                }
                report(thrown);
            }
        }
    }
}

module.exports = {Scheduler};
