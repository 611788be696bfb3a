// The little of Node.js that the plugins use, for the type checker.
declare const process: { pid: number };
declare module "node:child_process" {
  interface Emitter {
    on(name: string, listener: (text: string) => void): void;
  }
  export function spawn(
    program: string,
    words: string[],
    options: { stdio: string[]; timeout: number },
  ): Emitter & {
    stdin: Emitter & { end(text: string): void };
    stdout: Emitter & { setEncoding(name: string): void };
  };
}
