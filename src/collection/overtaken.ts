/** Another worker has changed what a decision rested on, so it must be made again. */
export class Overtaken extends Error {
  override name = "Overtaken";
  /** The hash of the image, when that has proved to be a notice. */
  readonly notice: string | undefined;

  constructor(notice?: string) {
    super("Another worker came first.");
    this.notice = notice;
  }
}
